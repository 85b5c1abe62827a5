#ifndef GOLDENDIFF_DIFF_MATCH_LINKS_H_
#define GOLDENDIFF_DIFF_MATCH_LINKS_H_

#include <cstdint>
#include <vector>

#include "codec/model/value.h"
#include "diff/match/pairing.h"

// Telling instances apart by their references: welds by their parts, and parts by their welds.
namespace gd {

// How an instance that has no partner yet is recognized at the far end of a reference.
enum class Likeness : uint8_t { kExact, kUnplaced };

// The end of the part of a subtree that stands for it in a guess. That is all of it, but only the
// root of a large one that lies very deep, or each link of a chain would read all the rest.
InstanceId EndOfSample(const Side& side, InstanceId id);

// A hash of the references that start or end in that part.
uint64_t LinkSignature(const Pairing& pairing, Age age, InstanceId id, Likeness likeness);
// The same for the whole subtree, however deep, since equal siblings have nothing else to go by.
uint64_t LookAlikeSignature(const Pairing& pairing, Age age, InstanceId id);

// Appends a hash for each reference between the instance and one that has a partner.
void AppendLinkFeatures(const Pairing& pairing, Age age, InstanceId id,
                        std::vector<uint64_t>& features);

// Pairs look-alikes that a new pair's references single out, then follows theirs in turn, so that
// one choice among identical siblings settles all that are chained to it.
void FollowLinks(Pairing& pairing, IdPair start);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_MATCH_LINKS_H_
