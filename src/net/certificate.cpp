#include "net/certificate.h"

#include <gnutls/x509.h>

#include <memory>

namespace sayso::net {
namespace {

constexpr std::string_view kLocalCertificate = "hub certificate";
constexpr std::string_view kSubject = "CN=sayso hub";

struct Certificate {
  std::string pem;
  std::string key;
  sync::Pin pin;

  static void fields(auto& self, auto field) {
    field(1, self.pem);
    field(2, self.key);
    field(3, self.pin);
  }
};

void check(int code) {
  if (code >= 0) return;
  throw Error(Failure::system, std::string("cannot make a certificate: ") + gnutls_strerror(code),
              "run ./setup again");
}

template <typename Object>
auto make(int (*init)(Object**), void (*deinit)(Object*)) {
  Object* object = nullptr;
  check(init(&object));
  return std::unique_ptr<Object, void (*)(Object*)>(object, deinit);
}

template <typename Object>
std::string pem_of(Object* object, int (*write)(Object*, gnutls_x509_crt_fmt_t, gnutls_datum_t*)) {
  gnutls_datum_t written{};
  check(write(object, GNUTLS_X509_FMT_PEM, &written));
  const std::unique_ptr<unsigned char, gnutls_free_function> owner(written.data, gnutls_free);
  return {written.data, written.data + written.size};
}

Certificate issue() {
  const auto key = make(gnutls_x509_privkey_init, gnutls_x509_privkey_deinit);
  check(gnutls_x509_privkey_generate(key.get(), GNUTLS_PK_ECDSA,
                                     GNUTLS_CURVE_TO_BITS(GNUTLS_ECC_CURVE_SECP256R1), 0));
  const auto owner = make(gnutls_x509_crt_init, gnutls_x509_crt_deinit);
  gnutls_x509_crt_t certificate = owner.get();
  constexpr unsigned char kSerial = 1;
  check(gnutls_x509_crt_set_version(certificate, 3));
  check(gnutls_x509_crt_set_serial(certificate, &kSerial, sizeof kSerial));
  check(gnutls_x509_crt_set_dn(certificate, std::string(kSubject).c_str(), nullptr));
  // For all time, since it is trusted by its pin, on machines whose clocks may differ.
  check(gnutls_x509_crt_set_activation_time(certificate, 0));
  check(gnutls_x509_crt_set_expiration_time(certificate, -1));
  check(gnutls_x509_crt_set_key(certificate, key.get()));
  check(gnutls_x509_crt_sign2(certificate, certificate, key.get(), GNUTLS_DIG_SHA256, 0));

  Certificate issued{pem_of(certificate, gnutls_x509_crt_export2),
                     pem_of(key.get(), gnutls_x509_privkey_export2)};
  std::size_t size = issued.pin.bytes.size();
  check(gnutls_x509_crt_get_key_id(certificate, GNUTLS_KEYID_USE_SHA256, issued.pin.bytes.data(),
                                   &size));
  return issued;
}

Certificate kept_by(memory::Engine& engine) {
  memory::Writer writer(engine);
  if (const auto kept = engine.store().local(kLocalCertificate)) {
    return log::decode<Certificate>(*kept);
  }
  Certificate certificate = issue();
  writer.transaction().set_local(kLocalCertificate, log::encode(certificate));
  writer.commit();
  return certificate;
}

}  // namespace

Tls hub_certificate(memory::Engine& engine) {
  auto [pem, key, pin] = kept_by(engine);
  return {std::move(pem), std::move(key)};
}

sync::Pin hub_pin(memory::Engine& engine) { return kept_by(engine).pin; }

}  // namespace sayso::net
