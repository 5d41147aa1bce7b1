#include "encoder/testing/tiny_model.h"

#include <fmt/format.h>

#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "base/bytes.h"
#include "encoder/prepared_file.h"

namespace sayso::encoder {
namespace {

constexpr std::size_t kWidth = 64;
constexpr std::size_t kInnerWidth = 128;

constexpr std::string_view kConfig = R"({"model_type": "bert", "hidden_act": "gelu",
  "num_hidden_layers": 2, "hidden_size": 64, "intermediate_size": 128, "num_attention_heads": 2,
  "max_position_embeddings": 130, "layer_norm_eps": 1e-12})";

constexpr std::string_view kWordPiece = R"(
  "normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true,
                 "strip_accents": null, "lowercase": true},
  "pre_tokenizer": {"type": "BertPreTokenizer"},
  "model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {"[UNK]": 0, "[CLS]": 1, "[SEP]": 2, "we": 3, "use": 4, "npm": 5, "p": 6,
                      "##npm": 7, "##s": 8, ",": 9, "cafe": 10, "中": 11}})";

constexpr std::string_view kUnigram = R"(
  "pre_tokenizer": {"type": "Sequence", "pretokenizers": [
    {"type": "WhitespaceSplit"}, {"type": "Metaspace", "replacement": "▁"}]},
  "model": {"type": "Unigram", "unk_id": 0, "vocab": [
    ["<unk>", 0], ["<s>", 0], ["</s>", 0], ["▁", -1], ["▁we", -2], ["▁use", -2], ["▁p", -3],
    ["npm", -3], ["▁pn", -2], ["pm", -5], ["a", -2], ["aa", -3]]})";

/// A double array whose root leads to the cells from 256 on, and those to leaves from 512 on.
std::string charsmap() {
  constexpr std::uint32_t kCells = 768;
  std::vector<std::uint32_t> cells(kCells);
  std::string replacements;
  cells[0] = 256U << 10;
  for (const auto& [from, to] : {std::pair{'W', 'w'}, std::pair{'_', ' '}}) {
    const auto byte = static_cast<unsigned char>(from);
    cells[256 + byte] = (256U ^ 512U) << 10 | 0x100U | byte;
    cells[512 + byte] = 1U << 31 | static_cast<std::uint32_t>(replacements.size());
    replacements += {to, '\0'};
  }
  cells.insert(cells.begin(), kCells * sizeof(std::uint32_t));
  return to_base64(std::string(bytes_of<std::uint32_t>(cells)) + replacements);
}

std::string tokenizer(Scheme scheme) {
  const bool unigram = scheme == Scheme::unigram;
  const std::string normalizer =
      R"("normalizer": {"type": "Precompiled", "precompiled_charsmap": ")" + charsmap() + R"("},)";
  return fmt::format(R"({{{}{},
    "added_tokens": [{{"id": 2, "content": "{}", "normalized": false, "single_word": false}}],
    "post_processor": {{"type": "TemplateProcessing",
      "single": [{{"SpecialToken": {{"id": "open"}}}}, {{}}, {{"SpecialToken": {{"id": "close"}}}}],
      "special_tokens": {{"open": {{"ids": [1]}}, "close": {{"ids": [2]}}}}}}}})",
                     unigram ? normalizer : "", unigram ? kUnigram : kWordPiece,
                     unigram ? "</s>" : "[SEP]");
}

class RandomTensors {
 public:
  explicit RandomTensors(unsigned seed) : random_(seed) {}

  void add(const std::string& name, std::size_t rows, std::size_t width, float mean = 0) {
    const std::size_t begin = values_.size();
    std::normal_distribution<float> draw(mean, 0.1F);
    for (std::size_t i = 0; i < rows * width; ++i) values_.push_back(draw(random_));
    header_ +=
        fmt::format(R"(,"{}": {{"dtype": "F32", "shape": [{}, {}], "data_offsets": [{}, {}]}})",
                    name, rows, width, begin * sizeof(float), values_.size() * sizeof(float));
  }

  void add_dense(const std::string& name, std::size_t outputs, std::size_t inputs) {
    add(name + ".weight", outputs, inputs);
    add(name + ".bias", 1, outputs);
  }

  void add_norm(const std::string& name) {
    add(name + ".LayerNorm.weight", 1, kWidth, 1);
    add(name + ".LayerNorm.bias", 1, kWidth);
  }

  [[nodiscard]] std::string safetensors() const {
    const std::uint64_t size = header_.size() + 1;
    return fmt::format("{}{}}}{}", bytes_of<std::uint64_t>({&size, 1}), header_,
                       bytes_of<float>(values_));
  }

 private:
  std::mt19937 random_;
  std::string header_ = R"({"__metadata__": {})";
  std::vector<float> values_;
};

std::string weights(unsigned seed) {
  RandomTensors tensors(seed);
  tensors.add_norm("embeddings");
  tensors.add("embeddings.position_embeddings.weight", 130, kWidth);
  tensors.add("embeddings.token_type_embeddings.weight", 2, kWidth);
  for (const std::string layer : {"encoder.layer.0.", "encoder.layer.1."}) {
    for (const char* part : {"self.query", "self.key", "self.value", "output.dense"}) {
      tensors.add_dense(layer + "attention." + part, kWidth, kWidth);
    }
    tensors.add_norm(layer + "attention.output");
    tensors.add_dense(layer + "intermediate.dense", kInnerWidth, kWidth);
    tensors.add_dense(layer + "output.dense", kWidth, kInnerWidth);
    tensors.add_norm(layer + "output");
  }
  tensors.add("embeddings.word_embeddings.weight", 12, kWidth);
  return tensors.safetensors();
}

}  // namespace

void publish_tiny_model(const Path& folder, Scheme scheme, unsigned seed) {
  make_private_folder(folder);
  std::ofstream(folder / "config.json") << kConfig;
  std::ofstream(folder / "tokenizer.json") << tokenizer(scheme);
  std::ofstream(folder / "model.safetensors", std::ios::binary) << weights(seed);
}

}  // namespace sayso::encoder
