#include "store/memory_record.h"

#include "base/error.h"
#include "log/fields.h"

namespace sayso {
namespace {

struct AttestationFields {
  void operator()(auto& attestation, auto field) const {
    field(1, attestation.position.at);
    field(2, attestation.position.clock.wall);
    field(3, attestation.position.clock.counter);
    field(4, attestation.position.event);
    field(5, attestation.actor);
    field(6, attestation.channel);
    field(7, attestation.origin);
    field(8, attestation.body);
    field(9, attestation.wording);
    field(10, attestation.rests_on);
    field(11, attestation.extends);
    field(12, attestation.demoted);
  }
};

struct SupersessionFields {
  void operator()(auto& supersession, auto field) const {
    field(1, supersession.by);
    field(2, supersession.from);
  }
};

struct HoldFields {
  void operator()(auto& hold, auto field) const {
    field(1, hold.since);
    field(2, hold.grounds);
  }
};

struct MemoryFields {
  void operator()(auto& memory, auto field) const {
    field(1, memory.id);
    field(2, memory.project);
    field(3, memory.form);
    field(4, memory.statement);
    field(5, memory.attestations);
    field(6, memory.pinned);
    field(7, memory.forgotten);
    field(8, memory.superseded);
    field(9, memory.challenges);
    field(10, memory.disputes);
    field(11, memory.held);
    field(12, memory.retracted);
    field(13, memory.endorsed);
  }
};

using MemoryCodec = log::RecordCodec<belief::Memory, MemoryFields>;

}  // namespace

template <>
struct log::Codec<belief::Attestation> : RecordCodec<belief::Attestation, AttestationFields> {};

template <>
struct log::Codec<belief::Supersession> : RecordCodec<belief::Supersession, SupersessionFields> {};

template <>
struct log::Codec<belief::Hold> : RecordCodec<belief::Hold, HoldFields> {};

std::string store::encode_memory(const belief::Memory& memory) {
  return MemoryCodec::encode(memory);
}

belief::Memory store::decode_memory(std::string_view bytes) {
  try {
    belief::Memory memory = MemoryCodec::decode(bytes);
    if (memory.attestations.empty()) log::malformed("a memory has no attestation");
    return memory;
  } catch (const Error& error) {
    throw Error(Failure::damaged, error.cause(), "run `sayso doctor --repair`");
  }
}

}  // namespace sayso
