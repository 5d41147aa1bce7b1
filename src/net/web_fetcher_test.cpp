#include "net/web_fetcher.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <sys/socket.h>
#include <unistd.h>

#include <atomic>
#include <map>
#include <thread>

#include "base/testing.h"
#include "net/listener.h"

namespace sayso::net {
namespace {

Address at(const std::string& written) { return Address::parse(written).value(); }

/// Gives every request the same answer, from a port of this machine.
class Site {
 public:
  Site(const char* address, const std::string& head, const std::string& body = "")
      : listener_(listen_on(at(address), 0)),
        answer_(
            fmt::format("HTTP/1.1 {}\r\nContent-Length: {}\r\n\r\n{}", head, body.size(), body)),
        thread_([this] { serve(); }) {}
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;
  ~Site() {
    ::shutdown(listener_.socket.get(), SHUT_RDWR);
    thread_.join();
  }

  [[nodiscard]] std::string url(std::string_view host) const {
    return fmt::format("http://{}:{}/a%20page.txt", host, listener_.port);
  }
  [[nodiscard]] int visits() const { return visits_; }

 private:
  void serve() {
    for (int client = 0; (client = ::accept(listener_.socket.get(), nullptr, nullptr)) >= 0;) {
      const Descriptor connection(client);
      ++visits_;
      std::array<char, 4096> request{};
      std::ignore = ::read(client, request.data(), request.size());
      ::send(client, answer_.data(), answer_.size(), MSG_NOSIGNAL);
    }
  }

  Listener listener_;
  std::string answer_;
  std::atomic<int> visits_ = 0;
  std::thread thread_;
};

/// 127.0.0.1 stands for the internet, and 127.0.0.2 for a private network.
class WebFetcherTest : public testing::Test {
 protected:
  library::Fetched fetch(const std::string& url) {
    const auto look_up = [&](const std::string& host) {
      // A name that is asked for again has moved.
      return std::exchange(names[host], {at("127.0.0.2")});
    };
    return WebFetcher({Range::parse("127.0.0.1")}, look_up).fetch(url, [] {});
  }

  void expect_refused(const std::string& url) {
    EXPECT_THAT([&] { fetch(url); }, fails_with(Failure::denied, "--allow-private")) << url;
    EXPECT_EQ(inside.visits(), 0);
  }

  std::map<std::string, std::vector<Address>> names{
      {"open.test", {at("127.0.0.1")}},
      {"inside.test", {at("127.0.0.2")}},
      {"both.test", {at("127.0.0.1"), at("127.0.0.2")}}};
  Site inside{"127.0.0.2", "200 OK", "private"};
};

TEST_F(WebFetcherTest, ConnectsToTheAddressThatItHasChecked) {
  const Site page("127.0.0.1", "200 OK\r\nContent-Type: text/plain", "public");
  const Site moved("127.0.0.1", "302 Found\r\nLocation: " + page.url("open.test"));
  const library::Fetched fetched = fetch(moved.url("127.0.0.1"));
  EXPECT_EQ(fetched.bytes, "public");
  EXPECT_EQ(fetched.media_type, "text/plain");
  EXPECT_EQ(fetched.name, "a page.txt");
}

TEST_F(WebFetcherTest, RefusesAPrivateAddressHoweverItIsNamed) {
  for (const char* host : {"127.0.0.2", "2130706434", "0x7f.2", "[::ffff:127.0.0.2]", "inside.test",
                           "both.test", "open.test@127.0.0.2", "unknown.test"}) {
    expect_refused(inside.url(host));
  }
}

TEST_F(WebFetcherTest, RefusesARedirectToOne) {
  for (const char* host : {"127.0.0.2", "inside.test"}) {
    const Site moved("127.0.0.1", "302 Found\r\nLocation: " + inside.url(host));
    expect_refused(moved.url("127.0.0.1"));
    EXPECT_EQ(moved.visits(), 1);
  }
  const Site rebound("127.0.0.1", "302 Found\r\nLocation: " + inside.url("open.test"));
  expect_refused(rebound.url("open.test"));
}

TEST_F(WebFetcherTest, SaysWhyThereIsNothingToRead) {
  const auto expect_failure = [&](const Site& site, Failure failure, const char* words) {
    EXPECT_THAT([&] { fetch(site.url("127.0.0.1")); }, fails_with(failure, words));
  };
  expect_failure({"127.0.0.1", "404 Not Found"}, Failure::system, "answered 404");
  expect_failure({"127.0.0.1", "302 Found\r\nLocation: /again"}, Failure::invalid, "5 times");
  expect_failure({"127.0.0.1", "302 Found\r\nLocation: file:///none"}, Failure::invalid, "no HTTP");
  expect_failure({"127.0.0.1", "200 OK", std::string(11 << 20, 'a')}, Failure::invalid, "10 MiB");
}

TEST(Addresses, OnlyThoseOfTheInternetAtLargeArePublic) {
  for (const char* written : {"0.0.0.0", "10.1.2.3", "100.64.0.1", "169.254.1.1", "172.31.255.255",
                              "192.168.0.1", "255.255.255.255", "::", "::1", "fd00::1", "fe80::1",
                              "::ffff:10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::", "2001::1"}) {
    EXPECT_FALSE(at(written).is_public()) << written;
  }
  for (const char* written : {"172.32.0.1", "100.128.0.1", "2a00::1", "::ffff:172.32.0.1"}) {
    EXPECT_TRUE(at(written).is_public()) << written;
  }
}

RC_GTEST_PROP(Ranges, HoldTheAddressesThatShareTheirBits, (std::uint32_t first)) {
  const auto dotted = [](std::uint32_t n) {
    return fmt::format("{}.{}.{}.{}", n >> 24, (n >> 16) & 255, (n >> 8) & 255, n & 255);
  };
  const int bits = *rc::gen::inRange(0, 33);
  const int flipped = *rc::gen::inRange(0, 32);
  const Address other = at(dotted(first ^ (1U << (31 - flipped))));
  RC_ASSERT(Range::parse(fmt::format("{}/{}", dotted(first), bits)).contains(other) ==
            (flipped >= bits));
}

TEST(Ranges, ThatAreNoneAreRefused) {
  for (const char* written :
       {"", "10.0.0.0/", "10.0.0.0/33", "10.0.0/8", "::/129", "::/-1", "all"}) {
    EXPECT_THAT([&] { std::ignore = Range::parse(written); }, fails_with(Failure::invalid))
        << written;
  }
}

}  // namespace
}  // namespace sayso::net
