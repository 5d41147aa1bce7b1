#include "net/hub_line.h"

#include <fmt/core.h>

#include "net/curl.h"
#include "text/clean.h"
#include "text/unicode.h"

namespace sayso::net {
namespace {

constexpr long kConnectSeconds = 10;
/// A hub scrubs its store before it answers the push of a purge.
constexpr long kSilentSeconds = 600;
constexpr std::size_t kMostQuoted = 300;

std::string quotable(std::string_view words) {
  return text::one_line(text::clean(text::prefix(words, kMostQuoted)).text);
}

class HubLine final : public sync::Line {
 public:
  HubLine(const sync::Hub& hub, std::function<void()> heartbeat)
      : address_(hub.address), heartbeat_(std::move(heartbeat)), curl_(open_curl(url_of(""))) {
    // The pin is checked in place of an authority and a name, before any byte is sent.
    const std::string pin = "sha256//" + to_base64(hub.pin.view());
    if (curl_easy_setopt(curl_.get(), CURLOPT_PINNEDPUBLICKEY, pin.c_str()) != CURLE_OK) {
      throw Error(Failure::system, "this libcurl cannot pin a certificate",
                  "build sayso with one that uses OpenSSL or GnuTLS");
    }
    curl_easy_setopt(curl_.get(), CURLOPT_SSL_VERIFYPEER, 0L);
    curl_easy_setopt(curl_.get(), CURLOPT_SSL_VERIFYHOST, 0L);
    curl_easy_setopt(curl_.get(), CURLOPT_CAINFO, nullptr);
    curl_easy_setopt(curl_.get(), CURLOPT_CONNECTTIMEOUT, kConnectSeconds);
    curl_easy_setopt(curl_.get(), CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl_.get(), CURLOPT_LOW_SPEED_TIME, kSilentSeconds);
  }

  std::string call(std::string_view route, const sync::Pass& pass,
                   const std::string& body) override {
    const CurlList headers =
        list_of({fmt::format("Authorization: {}{}", kPassScheme, to_base64url(log::encode(pass))),
                 "Content-Type: application/octet-stream"});
    curl_easy_setopt(curl_.get(), CURLOPT_URL, url_of(route).c_str());
    curl_easy_setopt(curl_.get(), CURLOPT_HTTPHEADER, headers.get());
    curl_easy_setopt(curl_.get(), CURLOPT_POSTFIELDSIZE_LARGE,
                     static_cast<curl_off_t>(body.size()));
    curl_easy_setopt(curl_.get(), CURLOPT_POSTFIELDS, body.data());
    Received received = receive(curl_.get(), sync::kMostMessageBytes, heartbeat_);
    if (received.code != CURLE_OK) throw unreached(received.code);
    if (received.status == 200) return std::move(received.body);
    const auto objection = log::decode<sync::Objection>(received.body);
    const Failure failure =
        objection.failure == Failure::usage ? Failure::invalid : objection.failure;
    throw Error(std::min(failure, Failure::system), quotable(objection.cause),
                quotable(objection.next_step));
  }

 private:
  [[nodiscard]] std::string url_of(std::string_view route) const {
    return fmt::format("https://{}{}{}", address_, sync_path(), route);
  }

  [[nodiscard]] Error unreached(CURLcode code) const {
    if (code == CURLE_SSL_PINNEDPUBKEYNOTMATCH) {
      return {Failure::denied,
              address_ + " does not have the hub's certificate, so nothing was sent",
              "if the hub was set up anew, ask for a new code"};
    }
    return {Failure::system, fmt::format("cannot reach {}: {}", address_, curl_easy_strerror(code)),
            "check that `sayso serve --hub` runs there"};
  }

  std::string address_;
  std::function<void()> heartbeat_;
  Curl curl_;
};

}  // namespace

std::string sync_path() { return fmt::format("/sync/{}/", sync::kProtocol); }

sync::Dial dial_by_https(std::function<void()> heartbeat) {
  return [heartbeat = std::move(heartbeat)](const sync::Hub& hub) {
    return std::make_unique<HubLine>(hub, heartbeat);
  };
}

}  // namespace sayso::net
