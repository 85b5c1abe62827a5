#ifndef GOLDENDIFF_DIFF_MATCH_LINKS_H_
#define GOLDENDIFF_DIFF_MATCH_LINKS_H_

#include <cstdint>
#include <vector>

#include "codec/model/value.h"
#include "diff/match/pairing.h"

// Tells instances apart by their references. Two welds may be equal in everything but the parts
// that they join, and two equal parts may differ only in the welds that hold them.
namespace gd::inline diff {

// A hash of the references that start or end in the subtree. The far end of each counts by its
// pair if it has one, and otherwise by its content.
uint64_t LinkSignature(const Pairing& pairing, OldOrNew which, InstanceId id);

// Appends a hash for each reference between the subtree and an instance that has a partner, apart
// from the root's own references.
void AppendLinkFeatures(const Pairing& pairing, OldOrNew which, InstanceId id,
                        std::vector<uint64_t>& features);

// Pairs the equal instances that a new pair's references single out, then follows theirs in turn.
// So one choice among equal siblings settles all that are chained to it.
void FollowLinks(Pairing& pairing, IdPair start);

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_LINKS_H_
