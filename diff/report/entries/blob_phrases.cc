#include "diff/report/entries/blob_phrases.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/status.h"
#include "base/text.h"
#include "codec/blob/mesh.h"
#include "codec/blob/voxels.h"
#include "diff/blob/blob_diff.h"
#include "diff/blob/regions.h"
#include "diff/blob/terrain_diff.h"
#include "diff/report/entries/entry.h"
#include "diff/report/entries/outline.h"
#include "diff/report/entries/report_options.h"
#include "diff/report/entries/summary.h"
#include "diff/report/entries/value_phrases.h"
#include "diff/report/entries/wording.h"

namespace gd::inline diff {
namespace {

constexpr size_t kMaxNoteCount = 6;
constexpr size_t kMaxListedMaterialCount = 4;
constexpr std::string_view kSavedDifferently = "the same content, saved differently";

// By VoxelEdit.
constexpr std::array<std::string_view, 4> kVoxelVerbs = {"added", "dug out", "repainted",
                                                         "reshaped"};

// A note for each item, or for the first few and then one that counts the rest.
std::vector<Phrase> NotesOf(size_t count, const ReportOptions& options,
                            absl::FunctionRef<Phrase(size_t)> note_of) {
  const size_t shown_count = options.verbose || count <= kMaxNoteCount ? count : kMaxNoteCount - 1;
  std::vector<Phrase> notes(shown_count);
  for (size_t i = 0; i < shown_count; ++i) notes[i] = note_of(i);
  if (shown_count < count) {
    notes.push_back(
        Phrase().Add(Concat("and ", Grouped(count - shown_count), " more, which --verbose lists"),
                     PieceRole::kRemark));
  }
  return notes;
}

// "300 Grass". Air goes without saying, but a voxel that had or has water says so.
std::string VoxelTallyText(const VoxelTally& tally) {
  const std::string before = TerrainMaterialName(tally.old_material);
  const std::string after = TerrainMaterialName(tally.new_material);
  const std::string count = Grouped(tally.count) + " ";
  if (tally.edit == VoxelEdit::kReshaped || tally.new_material == Voxel::kAir) {
    return count + before;
  }
  if (tally.old_material == Voxel::kAir) return count + after;
  if (tally.edit == VoxelEdit::kAdded) return Concat(count, after, " in ", before);
  return Concat(count, before, " to ", after);
}

Phrase RegionPhrase(const VoxelRegion& region, bool verbose) {
  std::string text = region.place_count > 1 ? Counted(region.place_count, "place") + " from " : "";
  Append(text, BoundsText(region), ": ");
  const std::vector<VoxelTally> tallies = TallyEdits(region);
  for (auto first = tallies.begin(); first != tallies.end();) {
    const std::span<const VoxelTally> alike(
        first, std::ranges::upper_bound(tallies, first->edit, {}, &VoxelTally::edit));
    Append(text, first == tallies.begin() ? "" : "; ",
           kVoxelVerbs[static_cast<size_t>(first->edit)]);
    uint64_t other_count = 0;
    for (size_t i = 0; i < alike.size(); ++i) {
      if (verbose || i < kMaxListedMaterialCount) {
        Append(text, i == 0 ? " " : ", ", VoxelTallyText(alike[i]));
      } else {
        other_count += alike[i].count;
      }
    }
    if (other_count > 0) Append(text, ", ", Counted(other_count, "other"));
    first += std::ssize(alike);
  }
  return Phrase(std::move(text));
}

Phrase FieldPhrase(const FieldChange& field) {
  Phrase phrase(field.name + " ");
  if (field.old_text && field.new_text) return phrase.Add(Arrow(*field.old_text, *field.new_text));
  const std::string& text = field.new_text ? *field.new_text : *field.old_text;
  return phrase.Add(field.new_text ? "added" : "removed")
      .Add(text.empty() ? "" : ": ")
      .Add(text, field.new_text ? PieceRole::kNewValue : PieceRole::kOldValue);
}

// Each is a label and a value. A box has no triangles to measure.
std::vector<std::pair<std::string_view, std::string>> FigureTexts(const MeshFigures& mesh) {
  std::vector<std::pair<std::string_view, std::string>> texts;
  if (!mesh.fidelity_name().empty()) texts.emplace_back("fidelity", mesh.fidelity_name());
  if (mesh.kind == TriangleMesh::kBox) return texts;
  if (mesh.kind == TriangleMesh::kHulls) texts.emplace_back("hulls", Grouped(mesh.hull_count));
  texts.emplace_back("triangles", Grouped(mesh.triangle_count));
  texts.emplace_back("bounds", Concat(Rounded(mesh.size[0]), " × ", Rounded(mesh.size[1]), " × ",
                                      Rounded(mesh.size[2])));
  texts.emplace_back("volume", Rounded(mesh.volume));
  return texts;
}

std::string WholeMeshText(const std::optional<MeshFigures>& mesh) {
  if (!mesh) return "none";
  if (mesh->kind == TriangleMesh::kBox) return "a box";
  std::string text;
  for (const auto& [label, value] : FigureTexts(*mesh)) {
    Append(text, text.empty() ? "(" : ", ", label, " ", value);
  }
  return text + ")";
}

Phrase MeshPhrase(const MeshChange& change) {
  const auto& [before, after] = change;
  if (!before || !after || before->kind != after->kind) {
    return Arrow(WholeMeshText(before), WholeMeshText(after));
  }
  Phrase phrase;
  const auto old_texts = FigureTexts(*before);
  for (const auto& [label, new_text] : FigureTexts(*after)) {
    for (const auto& [old_label, old_text] : old_texts) {
      if (old_label != label || old_text == new_text) continue;
      phrase.Then(", ").Add(Concat(label, " ")).Add(Arrow(old_text, new_text));
    }
  }
  return phrase.empty() ? Phrase("other data with the same triangle count, bounds and volume")
                        : phrase;
}

struct BlobDescriber {
  absl::StatusOr<BlobPhrases> operator()(const TerrainChange& change) const {
    return BlobPhrases{TerrainPhrase(change),
                       NotesOf(change.regions.size(), options, [&](size_t i) {
                         return RegionPhrase(change.regions[i], options.verbose);
                       })};
  }

  absl::StatusOr<BlobPhrases> operator()(const FieldChanges& fields) const {
    if (fields.empty()) return BlobPhrases{Phrase(std::string(kSavedDifferently))};
    if (fields.size() == 1) return BlobPhrases{FieldPhrase(fields[0])};
    return BlobPhrases{
        Phrase(Counted(fields.size(), "change")),
        NotesOf(fields.size(), options, [&](size_t i) { return FieldPhrase(fields[i]); })};
  }

  absl::StatusOr<BlobPhrases> operator()(const MeshChange& change) const {
    return BlobPhrases{MeshPhrase(change)};
  }

  absl::StatusOr<BlobPhrases> operator()(const SourcePartsChange& change) const {
    if (change.diff->equal()) return BlobPhrases{Phrase(std::string(kSavedDifferently))};
    // The caller's progress is about the file, so the parts report none.
    const ReportOptions brief{.verbose = options.verbose, .hunks = false};
    std::vector<Phrase> lines;
    GD_RETURN_IF_ERROR(VisitEntries(*change.diff, brief, 0, [&](const ReportEntry& entry) {
      lines.push_back(OneLineOf(entry));
    }));
    ChangeCounts counts;
    for (const Change& each : change.diff->changes) counts.Add(each);
    return BlobPhrases{Phrase("in its source parts, " + counts.Text()),
                       NotesOf(lines.size(), options, [&](size_t i) { return lines[i]; })};
  }

  const ReportOptions& options;
};

}  // namespace

Phrase TerrainPhrase(const TerrainChange& change) {
  if (change.regions.empty()) return Phrase(std::string(kSavedDifferently));
  std::array<uint64_t, kVoxelVerbs.size()> counts{};
  for (const VoxelRegion& region : change.regions) {
    for (const VoxelTally& tally : TallyEdits(region)) {
      counts[static_cast<size_t>(tally.edit)] += tally.count;
    }
  }
  std::string text;
  for (size_t edit = 0; edit < counts.size(); ++edit) {
    if (counts[edit] == 0) continue;
    Append(text, text.empty() ? Counted(counts[edit], "voxel") : ", " + Grouped(counts[edit]), " ",
           kVoxelVerbs[edit]);
  }
  return Phrase(change.is_cleared ? "terrain cleared, " + text : text);
}

absl::StatusOr<BlobPhrases> DescribeBlob(const BlobChange& change, const ReportOptions& options) {
  return std::visit(BlobDescriber{options}, change);
}

}  // namespace gd::inline diff
