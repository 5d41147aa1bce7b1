#include "net/http_server.h"

#include <microhttpd.h>
#include <sys/socket.h>

#include <array>
#include <cstring>
#include <thread>

#include "base/bytes.h"
#include "base/error.h"
#include "text/ascii.h"

namespace sayso::net {
namespace {

constexpr unsigned kMostConnections = 512;
constexpr unsigned kIdleSeconds = 30;
/// For a request's line and headers, and as the buffer that its body passes through.
constexpr std::size_t kConnectionMemory = 64 * 1024;
constexpr std::size_t kMostBodyBytes = std::size_t{128} << 20;
/// A body this small is taken however many large ones are held.
constexpr std::size_t kSmallBody = 64 * 1024;
/// A body of no stated length can be refused only at its end, which is not waited for beyond this.
constexpr std::size_t kMostDiscarded = std::size_t{128} << 20;
constexpr std::size_t kMostFormFields = 1000;
constexpr std::chrono::seconds kGrace{10};

std::string text_or_empty(const char* text) { return text == nullptr ? "" : text; }

MHD_Result take_value(void* request, MHD_ValueKind kind, const char* name, const char* value) {
  auto& [method, path, query, headers, form, body] = *static_cast<api::Request*>(request);
  const auto decoded = [](const std::string& text) { return percent_decoded(text).value_or(text); };
  if (kind == MHD_HEADER_KIND) {
    // Repeats are joined as HTTP has it, so a second Host or key spoils the first.
    std::string& header = headers[text::ascii::lowered(name)];
    header += (header.empty() ? "" : ", ") + text_or_empty(value);
  } else {
    query.emplace_back(decoded(name), decoded(text_or_empty(value)));
  }
  return MHD_YES;
}

MHD_Result take_field(void* fields, MHD_ValueKind /*kind*/, const char* name, const char* file,
                      const char* media_type, const char* /*encoding*/, const char* bytes,
                      std::uint64_t offset, std::size_t size) {
  auto& form = *static_cast<std::vector<api::FormField>*>(fields);
  // A value's first call may bring none of it.
  const bool goes_on = !form.empty() && form.back().name == text_or_empty(name) &&
                       (offset > 0 || form.back().value.empty());
  if (!goes_on)
    form.push_back({text_or_empty(name), "", text_or_empty(file), text_or_empty(media_type)});
  form.back().value.append(bytes, size);
  return form.size() <= kMostFormFields ? MHD_YES : MHD_NO;
}

/// Returns false if it is a form that cannot be read. curl labels JSON as a form unless told not
/// to.
bool read_form(MHD_Connection* connection, api::Request& request) {
  if (request.body.empty() || request.body.starts_with('{')) return true;
  MHD_PostProcessor* reader =
      MHD_create_post_processor(connection, kConnectionMemory, take_field, &request.form);
  if (reader == nullptr) return true;
  const std::string body = std::exchange(request.body, {});
  const bool is_read = MHD_post_process(reader, body.data(), body.size()) == MHD_YES;
  return MHD_destroy_post_processor(reader) == MHD_YES && is_read;
}

MHD_Result send(MHD_Connection* connection, api::Response response) {
  MHD_Response* reply = MHD_create_response_from_buffer(response.body.size(), response.body.data(),
                                                        MHD_RESPMEM_MUST_COPY);
  if (!response.media_type.empty())
    response.headers.emplace_back("Content-Type", response.media_type);
  for (const auto& [name, value] : response.headers) {
    MHD_add_response_header(reply, name.c_str(), value.c_str());
  }
  const MHD_Result result = MHD_queue_response(connection, response.status, reply);
  MHD_destroy_response(reply);
  return result;
}

std::size_t leave_escaped(void* /*unused*/, MHD_Connection* /*connection*/, char* text) {
  return std::strlen(text);
}

}  // namespace

/// One request, from its headers until its response has been sent.
class HttpServer::Transfer {
 public:
  explicit Transfer(HttpServer& server) : server_(server) { ++server_.transfers_; }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() {
    server_.body_bytes_ -= held_;
    --server_.transfers_;
  }

  /// Called for the headers, for each piece of the body, and once more at its end.
  static MHD_Result proceed(void* server, MHD_Connection* connection, const char* path,
                            const char* method, const char* /*version*/, const char* bytes,
                            std::size_t* size, void** state) noexcept try {
    if (*state == nullptr) {
      auto* transfer = new Transfer(*static_cast<HttpServer*>(server));
      *state = transfer;
      return transfer->begin(connection, method, path);
    }
    auto& transfer = *static_cast<Transfer*>(*state);
    return *size == 0 ? transfer.end(connection) : transfer.take({bytes, std::exchange(*size, 0)});
  } catch (const std::exception&) {
    return MHD_NO;
  }

  static void forget(void* /*unused*/, MHD_Connection* /*connection*/, void** state,
                     MHD_RequestTerminationCode /*why*/) {
    delete static_cast<Transfer*>(std::exchange(*state, nullptr));
  }

 private:
  MHD_Result begin(MHD_Connection* connection, const char* method, const char* path) {
    request_ = {.method = method, .path = path};
    for (const MHD_ValueKind kind : {MHD_HEADER_KIND, MHD_GET_ARGUMENT_KIND}) {
      MHD_get_connection_values(connection, kind, take_value, &request_);
    }
    admission_ = server_.api_.admit(request_);
    return admission_.response ? send(connection, std::move(*admission_.response)) : MHD_YES;
  }

  MHD_Result take(std::string_view bytes) {
    received_ += bytes.size();
    if (received_ > admission_.body_limit) refusal_ = MHD_HTTP_CONTENT_TOO_LARGE;
    if (refusal_ == 0 && received_ > kSmallBody && server_.body_bytes_ > kMostBodyBytes) {
      refusal_ = MHD_HTTP_TOO_MANY_REQUESTS;
    }
    if (refusal_ == 0) {
      request_.body += bytes;
      held_ += bytes.size();
      server_.body_bytes_ += bytes.size();
    } else {
      std::string().swap(request_.body);
      server_.body_bytes_ -= std::exchange(held_, 0);
    }
    return received_ <= kMostDiscarded ? MHD_YES : MHD_NO;
  }

  MHD_Result end(MHD_Connection* connection) {
    if (refusal_ == 0 && !read_form(connection, request_)) refusal_ = MHD_HTTP_BAD_REQUEST;
    api::Service& api = server_.api_;
    return send(connection, refusal_ == 0 ? api.answer(admission_, request_)
                                          : api.refuse_body(admission_, request_, refusal_));
  }

  HttpServer& server_;
  api::Request request_;
  api::Admission admission_;
  std::size_t received_ = 0;
  std::size_t held_ = 0;
  /// The status with which the body is refused, or 0.
  std::uint16_t refusal_ = 0;
};

HttpServer::HttpServer(api::Service& api, Descriptor listener, std::optional<Tls> tls)
    : api_(api), listener_(std::move(listener)), tls_(std::move(tls)) {
  std::vector<MHD_OptionItem> options{
      {MHD_OPTION_LISTEN_SOCKET, listener_.get(), nullptr},
      {MHD_OPTION_CONNECTION_LIMIT, kMostConnections, nullptr},
      {MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, nullptr},
      {MHD_OPTION_CONNECTION_MEMORY_LIMIT, kConnectionMemory, nullptr}};
  unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;
  std::string versions = "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1";
  if (tls_) {
    flags |= MHD_USE_TLS;
    options.push_back({MHD_OPTION_HTTPS_MEM_CERT, 0, tls_->certificates.data()});
    options.push_back({MHD_OPTION_HTTPS_MEM_KEY, 0, tls_->key.data()});
    options.push_back({MHD_OPTION_HTTPS_PRIORITIES, 0, versions.data()});
  }
  options.push_back({MHD_OPTION_END, 0, nullptr});
  daemon_ = MHD_start_daemon(flags, 0, nullptr, nullptr, Transfer::proceed, this,
                             MHD_OPTION_NOTIFY_COMPLETED, Transfer::forget, nullptr,
                             MHD_OPTION_UNESCAPE_CALLBACK, leave_escaped, nullptr, MHD_OPTION_ARRAY,
                             options.data(), MHD_OPTION_END);
  if (daemon_ != nullptr) return;
  throw Error(Failure::system, "the HTTP server did not start",
              tls_ ? "check that --tls-cert and --tls-key are in PEM and belong together"
                   : "check the limits on threads and open files");
}

HttpServer::~HttpServer() {
  MHD_quiesce_daemon(daemon_);
  // So that new clients are refused now, and do not wait for an answer that will never come.
  ::shutdown(listener_.get(), SHUT_RDWR);
  const auto deadline = std::chrono::steady_clock::now() + kGrace;
  while (transfers_ > 0 && std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds{10});
  }
  MHD_stop_daemon(daemon_);
}

}  // namespace sayso::net
