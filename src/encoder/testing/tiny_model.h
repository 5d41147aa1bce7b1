#pragma once

#include "base/files.h"
#include "encoder/format.h"

namespace sayso::encoder {

/// Writes a publisher's files for a BERT of two small layers, with weights drawn from `seed`.
///
/// WordPiece: [UNK] [CLS] [SEP] we use npm p ##npm ##s , cafe 中, numbered from 0.
/// Unigram: <unk> <s> </s> ▁ ▁we ▁use ▁p npm ▁pn pm a aa, and its normaliser makes "W" a "w" and
/// "_" a space.
void publish_tiny_model(const Path& folder, Scheme scheme, unsigned seed = 1);

}  // namespace sayso::encoder
