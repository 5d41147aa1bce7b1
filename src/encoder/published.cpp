#include "encoder/published.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/bytes.h"

namespace sayso::encoder {
namespace {

using nlohmann::json;

constexpr std::size_t kLargestJson = std::size_t{64} << 20;
constexpr std::size_t kLongestPiece = 256;
/// How far below the rarest piece SentencePiece scores an unknown character.
constexpr double kUnknownPenalty = 10;

/// Thrown by the readers below, which do not know their file's name.
Error unsupported(const std::string& what) { return {Failure::invalid, what, ""}; }

void require(bool condition, const char* otherwise) {
  if (!condition) throw unsupported(otherwise);
}

/// What `interpret` makes of the JSON, with every complaint turned into one about `file`.
template <typename Interpret>
auto from_json(const Path& file, std::string_view text, Interpret interpret) {
  try {
    return interpret(json::parse(text));
  } catch (const json::exception& error) {
    throw unusable(file, fmt::format("its JSON is not as expected ({:.200})", error.what()));
  } catch (const Error& error) {
    throw unusable(file, error.cause());
  }
}

std::string contents(const Path& file) {
  auto text = read_file(file, kLargestJson);
  if (!text) throw unusable(file, "it is missing");
  return std::move(*text);
}

Shape shape_from(const json& config) {
  require(config.at("model_type") == "bert" && config.at("hidden_act") == "gelu" &&
              config.value("position_embedding_type", "absolute") == "absolute",
          "it is not a BERT model with GELU and absolute positions");
  const Shape shape{.layers = config.at("num_hidden_layers"),
                    .width = config.at("hidden_size"),
                    .inner_width = config.at("intermediate_size"),
                    .heads = config.at("num_attention_heads"),
                    .positions = std::min<std::uint32_t>(
                        config.at("max_position_embeddings").get<std::uint32_t>(), kMaxSequence),
                    .epsilon = config.at("layer_norm_eps")};
  require(shape.supported(),
          "its widths are not multiples of 64 up to 4096, with heads of 16 to 64");
  return shape;
}

Piece piece_from(const std::string& text, Token token) {
  require(text.size() <= kLongestPiece, "a token is longer than 256 bytes");
  return {text, token};
}

const std::string& text_of(const json& value) { return value.get_ref<const std::string&>(); }

void read_word_piece(const json& root, PublishedTokenizer& out) {
  const json& model = root.at("model");
  const json& normalizer = root.at("normalizer");
  require(normalizer.at("type") == "BertNormalizer" && normalizer.at("clean_text") == true &&
              normalizer.at("handle_chinese_chars") == true &&
              root.at("pre_tokenizer").at("type") == "BertPreTokenizer" &&
              model.at("continuing_subword_prefix") == "##" &&
              model.at("max_input_chars_per_word") <= UINT8_MAX,
          "its WordPiece tokenizer is not set up as BERT's is");
  const bool lowercase = normalizer.at("lowercase");
  const json& strip_accents = normalizer.at("strip_accents");
  out.tables.scheme = Scheme::word_piece;
  out.tables.lowercase = lowercase ? 1 : 0;
  out.tables.strip_accents =
      strip_accents == true || (strip_accents.is_null() && lowercase) ? 1 : 0;
  out.tables.longest_word = model.at("max_input_chars_per_word");
  out.tables.unknown = model.at("vocab").at(text_of(model.at("unk_token")));

  std::vector<Piece> pieces;
  for (const auto& [text, token] : model.at("vocab").get_ref<const json::object_t&>()) {
    pieces.push_back(piece_from(text, token));
  }
  out.pieces = build_trie(std::move(pieces));
}

/// The charsmap is the size of the trie in four bytes, the trie, and the replacements.
void read_charsmap(const std::string& base64, PublishedTokenizer& out) {
  const std::string bytes = from_base64(base64).value_or("");
  std::uint32_t size = 0;
  require(bytes.size() > sizeof size, "its charsmap is not base64");
  std::memcpy(&size, bytes.data(), sizeof size);
  require(size <= bytes.size() - sizeof size, "its charsmap is cut short");
  out.charsmap = bytes.substr(sizeof size, size);
  out.replacements = bytes.substr(sizeof size + size);
}

bool marks_each_word(const json& pre_tokenizer) {
  const auto steps = pre_tokenizer.find("pretokenizers");
  if (steps == pre_tokenizer.end() || steps->size() != 2) return false;
  const json& marker = steps->at(1);
  return steps->at(0).at("type") == "WhitespaceSplit" && marker.at("type") == "Metaspace" &&
         marker.at("replacement") == "\u2581" && marker.value("add_prefix_space", true) &&
         marker.value("prepend_scheme", "always") == "always" && marker.value("split", true);
}

void read_unigram(const json& root, PublishedTokenizer& out) {
  const json& model = root.at("model");
  require(root.at("normalizer").at("type") == "Precompiled" &&
              marks_each_word(root.at("pre_tokenizer")) && !model.value("byte_fallback", false),
          "its Unigram tokenizer is not set up as XLM-RoBERTa's is");
  read_charsmap(text_of(root.at("normalizer").at("precompiled_charsmap")), out);

  std::vector<Piece> pieces;
  for (const json& entry : model.at("vocab")) {
    pieces.push_back(piece_from(text_of(entry.at(0)), static_cast<Token>(pieces.size())));
    out.scores.push_back(entry.at(1));
  }
  require(!pieces.empty(), "its vocabulary is empty");
  out.pieces = build_trie(std::move(pieces));
  out.tables.scheme = Scheme::unigram;
  out.tables.unknown = model.at("unk_id");
  out.tables.unknown_score = std::ranges::min(out.scores) - kUnknownPenalty;
}

void read_special_tokens(const json& root, PublishedTokenizer& out) {
  std::vector<Piece> specials;
  for (const json& added : root.at("added_tokens")) {
    require(added.at("normalized") == false && added.at("single_word") == false,
            "it adds tokens that are not matched as they are written");
    specials.push_back(piece_from(text_of(added.at("content")), added.at("id")));
  }
  out.specials = build_trie(std::move(specials));

  const json& processor = root.at("post_processor");
  require(processor.at("type") == "TemplateProcessing" && processor.at("single").size() == 3,
          "it does not put one token on each side of a text");
  const auto token_at = [&](std::size_t place) -> Token {
    const json& name = processor.at("single").at(place).at("SpecialToken").at("id");
    return processor.at("special_tokens").at(text_of(name)).at("ids").at(0);
  };
  out.tables.opening = token_at(0);
  out.tables.closing = token_at(2);
}

std::size_t count_tokens(const PublishedTokenizer& tokenizer) {
  Token last =
      std::max({tokenizer.tables.unknown, tokenizer.tables.opening, tokenizer.tables.closing});
  for (const auto* trie : {&tokenizer.pieces, &tokenizer.specials}) {
    for (const TrieNode& node : *trie) {
      if (node.token != kNoToken) last = std::max(last, node.token);
    }
  }
  return std::size_t{last} + 1;
}

PublishedTokenizer tokenizer_from(const json& root) {
  PublishedTokenizer tokenizer;
  const json& type = root.at("model").at("type");
  require(type == "WordPiece" || type == "Unigram",
          "its tokenizer is neither WordPiece nor Unigram");
  (type == "Unigram" ? read_unigram : read_word_piece)(root, tokenizer);
  read_special_tokens(root, tokenizer);
  tokenizer.token_count = count_tokens(tokenizer);
  return tokenizer;
}

}  // namespace

Error unusable(const Path& file, std::string_view reason) {
  return {Failure::invalid, fmt::format("cannot use {}: {}", file.string(), reason),
          "check that the files are whole, and those of a BERT sentence encoder"};
}

Shape read_shape(const Path& file) { return from_json(file, contents(file), shape_from); }

PublishedTokenizer read_tokenizer(const Path& file) {
  return from_json(file, contents(file), tokenizer_from);
}

Safetensors::Safetensors(const Path& file) : path_(file) {
  if (!std::filesystem::is_regular_file(file)) throw unusable(file, "it is missing");
  file_ = open_file(file, O_RDONLY);
  std::uint64_t header_size = 0;
  read(0, &header_size, sizeof header_size);
  if (header_size > kLargestJson) throw unusable(file, "it is not a safetensors file");
  std::string header(header_size, '\0');
  read(sizeof header_size, header.data(), header.size());

  from_json(file, header, [&](const json& root) {
    for (const auto& [name, tensor] : root.get_ref<const json::object_t&>()) {
      if (name == "__metadata__") continue;
      const std::uint64_t begin = tensor.at("data_offsets").at(0);
      const std::uint64_t end = tensor.at("data_offsets").at(1);
      require(begin <= end && end < INT64_MAX / 2, "a tensor is out of place");
      tensors_[name] = {tensor.at("dtype"),
                        tensor.at("shape"),
                        {sizeof header_size + header_size + begin, end - begin}};
    }
  });
}

std::vector<float> Safetensors::rows(const std::string& tensor, std::size_t width,
                                     std::size_t first, std::size_t count) const {
  const auto found = tensors_.find(tensor);
  if (found == tensors_.end()) throw unusable(path_, "it lacks " + tensor);
  const auto& [type, shape, bytes] = found->second;
  if (type != "F32") throw unusable(path_, tensor + " is not of 32-bit floats");
  const std::size_t row_size = width * sizeof(float);
  if (shape.empty() || shape.back() != width || (first + count) * row_size > bytes.size) {
    throw unusable(path_, tensor + " has the wrong shape");
  }
  std::vector<float> values(count * width);
  read(bytes.offset + first * row_size, values.data(), count * row_size);
  if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
    throw unusable(path_, tensor + " holds a value that is not finite");
  }
  return values;
}

void Safetensors::read(std::uint64_t offset, void* to, std::size_t size) const {
  const ssize_t count = ::pread(file_.get(), to, size, static_cast<off_t>(offset));
  if (count < 0) throw system_failure("read " + path_.string());
  if (static_cast<std::size_t>(count) < size) throw unusable(path_, "it is cut short");
}

}  // namespace sayso::encoder
