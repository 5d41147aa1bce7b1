// The tokens that vendors mark with a prefix. Private to this layer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace sayso::text {

enum class Alphabet : std::uint8_t {
  hex,
  capitals,  ///< And digits.
  alnum,
  url_safe,  ///< Letters, digits, "-" and "_".
  dotted,    ///< Those, and dots between parts.
  base64,    ///< Those, and "+", "/" and "=".
};

struct TokenFormat {
  std::string_view prefix;
  Alphabet alphabet;
  /// The fewest characters after the prefix. There is no most, since vendors lengthen their tokens.
  std::size_t shortest;
};

inline constexpr auto kTokenFormats = std::to_array<TokenFormat>({
    {"sm_", Alphabet::hex, 48},  // Our own keys and tokens

    // Clouds
    {"AKIA", Alphabet::capitals, 16},        // AWS access key
    {"ASIA", Alphabet::capitals, 16},        // AWS temporary key
    {"ABSK", Alphabet::base64, 100},         // Amazon Bedrock
    {"AIza", Alphabet::url_safe, 35},        // Google API key
    {"ya29.", Alphabet::dotted, 30},         // Google OAuth access token
    {"GOCSPX-", Alphabet::url_safe, 28},     // Google OAuth client secret
    {"LTAI", Alphabet::alnum, 16},           // Alibaba Cloud
    {"dop_v1_", Alphabet::hex, 64},          // DigitalOcean personal token
    {"doo_v1_", Alphabet::hex, 64},          // DigitalOcean OAuth token
    {"dor_v1_", Alphabet::hex, 64},          // DigitalOcean refresh token
    {"HRKU-", Alphabet::url_safe, 36},       // Heroku
    {"fo1_", Alphabet::url_safe, 43},        // Fly.io
    {"fm2_", Alphabet::base64, 100},         // Fly.io macaroon
    {"nfp_", Alphabet::alnum, 36},           // Netlify
    {"sbp_", Alphabet::hex, 40},             // Supabase personal token
    {"sb_secret_", Alphabet::url_safe, 22},  // Supabase secret key
    {"pscale_", Alphabet::dotted, 35},       // PlanetScale
    {"dapi", Alphabet::hex, 32},             // Databricks
    {"tskey-", Alphabet::url_safe, 20},      // Tailscale
    {"sha256~", Alphabet::url_safe, 43},     // OpenShift
    // Code and packages
    {"ghp_", Alphabet::alnum, 30},            // GitHub personal token
    {"gho_", Alphabet::alnum, 30},            // GitHub OAuth token
    {"ghu_", Alphabet::alnum, 30},            // GitHub app, for a user
    {"ghs_", Alphabet::dotted, 30},           // GitHub app, for an installation
    {"ghr_", Alphabet::alnum, 30},            // GitHub refresh token
    {"github_pat_", Alphabet::url_safe, 40},  // GitHub fine-grained token
    {"glpat-", Alphabet::dotted, 20},         // GitLab personal token
    {"gldt-", Alphabet::dotted, 20},          // GitLab deploy token
    {"glrt-", Alphabet::dotted, 20},          // GitLab runner token
    {"glptt-", Alphabet::dotted, 20},         // GitLab trigger token
    {"glcbt-", Alphabet::dotted, 20},         // GitLab job token
    {"gloas-", Alphabet::dotted, 20},         // GitLab application secret
    {"glagent-", Alphabet::dotted, 20},       // GitLab agent token
    {"ATATT3", Alphabet::base64, 100},        // Atlassian
    {"npm_", Alphabet::alnum, 36},            // npm
    {"pypi-AgE", Alphabet::url_safe, 50},     // PyPI
    {"rubygems_", Alphabet::hex, 48},         // RubyGems
    {"dckr_pat_", Alphabet::url_safe, 27},    // Docker Hub
    {"AKCp", Alphabet::alnum, 69},            // Artifactory
    {"pul-", Alphabet::hex, 40},              // Pulumi
    // Models
    {"sk-", Alphabet::url_safe, 20},  // OpenAI, Anthropic, OpenRouter, DeepSeek
    {"hf_", Alphabet::alnum, 30},     // Hugging Face
    {"gsk_", Alphabet::alnum, 48},    // Groq
    {"xai-", Alphabet::alnum, 60},    // xAI
    {"pplx-", Alphabet::alnum, 48},   // Perplexity
    {"r8_", Alphabet::alnum, 37},     // Replicate
    // Payments
    {"sk_live_", Alphabet::alnum, 16},    // Stripe secret key
    {"sk_test_", Alphabet::alnum, 16},    // Stripe sandbox key
    {"rk_live_", Alphabet::alnum, 16},    // Stripe restricted key
    {"rk_test_", Alphabet::alnum, 16},    // Stripe restricted sandbox key
    {"whsec_", Alphabet::base64, 24},     // Stripe webhook secret
    {"sq0atp-", Alphabet::url_safe, 22},  // Square access token
    {"sq0csp-", Alphabet::url_safe, 43},  // Square application secret
    {"shpat_", Alphabet::hex, 32},        // Shopify access token
    {"shpca_", Alphabet::hex, 32},        // Shopify custom app token
    {"shpss_", Alphabet::hex, 32},        // Shopify shared secret
    // Messages
    {"xoxb-", Alphabet::url_safe, 20},                    // Slack bot token
    {"xoxp-", Alphabet::url_safe, 20},                    // Slack user token
    {"xoxe-", Alphabet::url_safe, 20},                    // Slack refresh token
    {"xapp-", Alphabet::url_safe, 20},                    // Slack app token
    {"hooks.slack.com/services/", Alphabet::base64, 40},  // Slack webhook
    {"discord.com/api/webhooks/", Alphabet::base64, 60},  // Discord webhook
    {":AA", Alphabet::url_safe, 32},                      // Telegram, after the bot's number
    {"SG.", Alphabet::dotted, 60},                        // SendGrid
    {"SK", Alphabet::hex, 32},                            // Twilio
    {"xkeysib-", Alphabet::url_safe, 64},                 // Brevo
    // Tools
    {"lin_api_", Alphabet::alnum, 40},  // Linear
    {"ntn_", Alphabet::alnum, 40},      // Notion
    {"figd_", Alphabet::url_safe, 40},  // Figma
    {"PMAK-", Alphabet::url_safe, 59},  // Postman
    {"sntrys_", Alphabet::base64, 60},  // Sentry organisation token
    {"sntryu_", Alphabet::hex, 64},     // Sentry user token
    {"glsa_", Alphabet::url_safe, 41},  // Grafana service account
    {"glc_", Alphabet::base64, 32},     // Grafana Cloud
    {"NRAK-", Alphabet::alnum, 27},     // New Relic
    // Vaults and standards
    {"hvs.", Alphabet::url_safe, 24},              // Vault service token
    {"hvb.", Alphabet::url_safe, 24},              // Vault batch token
    {".atlasv1.", Alphabet::url_safe, 60},         // Terraform Cloud
    {"dp.pt.", Alphabet::alnum, 40},               // Doppler personal token
    {"dp.st.", Alphabet::dotted, 40},              // Doppler service token
    {"ops_eyJ", Alphabet::base64, 100},            // 1Password service account
    {"AGE-SECRET-KEY-1", Alphabet::capitals, 58},  // age
    {"eyJ", Alphabet::dotted, 36},                 // JSON Web Token
});

}  // namespace sayso::text
