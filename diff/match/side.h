#ifndef GOLDENDIFF_DIFF_MATCH_SIDE_H_
#define GOLDENDIFF_DIFF_MATCH_SIDE_H_

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "codec/model/tree.h"
#include "codec/model/value.h"
#include "diff/geometry/geometry.h"
#include "golden/view/view.h"

// One side of a diff: a view, with a few fingerprints of each subtree and an index of references.
//
// Each fingerprint survives other edits. Renaming a model keeps its body(). Dragging it
// keeps its label(), unplaced() and outline(). Painting it keeps its label() and outline().
namespace gd::inline diff {

// The hashes here only propose matches, and the script compares each matched pair in full, so 64
// bits are enough. They have no seed: their order must be the same in every run.
uint64_t HashText(std::string_view text);

inline uint64_t Mix(uint64_t a, uint64_t b) {
  uint64_t x = (a ^ (a >> 29)) * 0x9e3779b97f4a7c15 + b + 0x2545f4914f6cdd1d;
  x = (x ^ (x >> 32)) * 0xd6e8feb86659fd93;
  return x ^ (x >> 32);
}

// A fingerprint covers what is shown, and depends on neither sibling order nor reference targets.
class Side {
 public:
  explicit Side(const View& view);

  const View& view() const { return *view_; }
  const Tree& tree() const { return view_->tree(); }
  bool is_leaf(InstanceId id) const { return tree().end(id) == id + 1; }

  uint64_t class_hash(InstanceId id) const {
    return class_hashes_[view_->document().locations[id].table];
  }
  // The class and name. Siblings with one label are called namesakes.
  uint64_t label(InstanceId id) const { return prints_[id].label; }
  // The class and the properties.
  uint64_t own(InstanceId id) const { return Mix(class_hash(id), view_->content_hash(id).low); }
  // The whole subtree.
  uint64_t subtree(InstanceId id) const { return Mix(label(id), body(id)); }
  // The subtree without its root's name.
  uint64_t body(InstanceId id) const { return prints_[id].body; }
  // The subtree, wherever its parts stand in the world.
  uint64_t unplaced(InstanceId id) const { return prints_[id].unplaced; }
  // The labels of the subtree. It holds no property, so it survives drift.
  uint64_t outline(InstanceId id) const { return prints_[id].outline; }

  // Whether the instance is a part with a finite position, or has one below it.
  bool has_place(InstanceId id) const { return prints_[id].part_count > 0; }
  // A part's position, or else the mean of the outermost parts below.
  Triple centre(InstanceId id) const {
    const Vector3& centre = prints_[id].centre;
    return {centre.x, centre.y, centre.z};
  }

  // The references from, or to, the instances in [first, last).
  std::span<const Reference> outgoing(InstanceId first, InstanceId last) const {
    return view_->references().subspan(starts_[first].outgoing,
                                       starts_[last].outgoing - starts_[first].outgoing);
  }
  std::span<const Reference* const> incoming(InstanceId first, InstanceId last) const {
    return std::span(incoming_).subspan(starts_[first].incoming,
                                        starts_[last].incoming - starts_[first].incoming);
  }
  std::span<const Reference> outgoing(InstanceId id) const { return outgoing(id, id + 1); }
  std::span<const Reference* const> incoming(InstanceId id) const { return incoming(id, id + 1); }
  // How many references start or end in the subtree.
  size_t link_count(InstanceId id) const {
    return outgoing(id, tree().end(id)).size() + incoming(id, tree().end(id)).size();
  }

 private:
  struct Fingerprints {
    uint64_t label = 0, body = 0, unplaced = 0, outline = 0;
    Vector3 centre{};
    uint32_t part_count = 0;
  };
  struct ReferenceStarts {
    uint32_t outgoing = 0, incoming = 0;
  };

  void HashSubtrees();
  void IndexReferences();

  const View* view_;
  std::vector<uint64_t> class_hashes_;  // By table.
  std::vector<Fingerprints> prints_;
  std::vector<ReferenceStarts> starts_;     // By id, and one more.
  std::vector<const Reference*> incoming_;  // Sorted by target.
};

}  // namespace gd::inline diff

#endif  // GOLDENDIFF_DIFF_MATCH_SIDE_H_
