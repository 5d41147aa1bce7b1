// The words around secrets, in lower-case ASCII and without joiners: "API_KEY" is "apikey".
#pragma once

#include <array>
#include <string_view>

#include "text/word_list.h"

namespace sayso::text::language {

/// How the names of secrets end that people choose, and that may therefore look like any word.
inline constexpr auto kPasswordNames = std::to_array<std::string_view>(
    {"password", "passwd", "passphrase", "pwd", "dbpass", "smtppass", "adminpass", "userpass",
     "storepass", "sshpass", "sifre", "sifresi", "sifrem", "parola", "parolasi", "parolam"});

/// How the names of secrets end that programs generate.
inline constexpr auto kKeyNames = std::to_array<std::string_view>(
    {"secret",        "token",      "apikey",        "accesskey",       "accountkey",
     "appkey",        "authkey",    "encryptionkey", "licensekey",      "masterkey",
     "privatekey",    "secretkey",  "signingkey",    "subscriptionkey", "secretkeybase",
     "clientkeydata", "credential", "credentials",   "authorization",   "bearer",
     "cookie",        "auth",       "amzsignature"});

/// What comes between "Authorization:" and the credentials.
inline constexpr WordList kAuthorizationSchemes{"apikey basic bearer bot negotiate token"};

/// What people write after "password:" when they describe one.
inline constexpr WordList kDescriptions{
    "1password argon2 argon2i argon2id base64 bcrypt boolean empty false hidden masked nil no none "
    "null optional pass passwd password pbkdf2 pwd redacted required scrypt secret sha256 sha512 "
    "str string text token true undefined unset yes"};

/// How values start that tell the reader to fill in their own.
inline constexpr auto kPlaceholderStarts =
    std::to_array<std::string_view>({"${", "$(", "{{", "#{", "%(", "<", "[secret]", "[personal]",
                                     "[redacted]", "***", "...", "xxx", "your", "op://", "arn:"});

}  // namespace sayso::text::language
