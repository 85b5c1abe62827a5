#ifndef GOLDENDIFF_DIFF_TREE_LINKS_H_
#define GOLDENDIFF_DIFF_TREE_LINKS_H_

#include <cstdint>
#include <vector>

#include "codec/value.h"
#include "diff/tree/pairing.h"

// Telling instances apart by their references: welds by their parts, and parts by their welds.
namespace gd {

// How an instance that has no partner yet is recognized at the far end of a reference.
enum class Likeness : uint8_t { kExact, kUnplaced };

// A hash of the references that start or end in a subtree.
uint64_t LinkSignature(const Pairing& pairing, Age age, InstanceId id, Likeness likeness);

// Appends a hash for each reference between the instance and one that has a partner.
void AppendLinkFeatures(const Pairing& pairing, Age age, InstanceId id,
                        std::vector<uint64_t>& features);

// Pairs look-alikes that a new pair's references single out, then follows theirs in turn, so that
// one choice among identical siblings settles all that are chained to it.
void FollowLinks(Pairing& pairing, IdPair start);

}  // namespace gd

#endif  // GOLDENDIFF_DIFF_TREE_LINKS_H_
