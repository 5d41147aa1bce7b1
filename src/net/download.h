#pragma once

#include <string>

#include "base/files.h"
#include "base/progress.h"

namespace sayso::net {

/// Completes `file` from `url`, carrying on from whatever the file already holds, and again if the
/// connection breaks. After a failure the file keeps what has arrived.
///
/// Follows redirects, but never from HTTPS to HTTP. Honours the usual proxy variables,
/// CURL_CA_BUNDLE, SSL_CERT_FILE, and HF_HUB_DOWNLOAD_TIMEOUT as the seconds that a server may
/// stall. Throws Failure::not_found if the server has no such file for us.
void download(const std::string& url, const Path& file, const Progress& progress);

}  // namespace sayso::net
