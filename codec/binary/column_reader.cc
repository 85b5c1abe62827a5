#include "codec/binary/column_reader.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/text.h"
#include "codec/binary/format.h"
#include "codec/binary/interleave.h"
#include "codec/model/attributes.h"
#include "codec/model/rotation_ids.h"

namespace gd::inline codec {
namespace {

CFrame& FrameOf(CFrame& cell) { return cell; }
CFrame& FrameOf(auto& cell) { return cell.frame; }

// Every layout first looks at the stored bytes to see whether all rows are equal. In real files
// most columns are like that, and then only one cell is decoded.
class ColumnReader {
 public:
  ColumnReader(ByteReader& reader, bool strings_are_kept, uint32_t count,
               const ColumnContext& context, Arena& arena, Column& column)
      : reader_(reader),
        strings_are_kept_(strings_are_kept),
        count_(count),
        context_(context),
        arena_(arena),
        column_(column) {}

  bool stands_alone() const {
    return !has_objects_ && !maps_attributes_ && column_.type != Type::kRef &&
           column_.type != Type::kSharedString && column_.type != Type::kUnknownBinary;
  }

  absl::Status Read(uint8_t type_id) {
    const std::string_view stored = reader_.rest();
    column_.type = TypeOfBinaryId(type_id);
    ReadCells();
    if (understood_ && !reader_.ok()) return reader_.status();
    // Bytes left over mean that the type has changed, and a change in them must not be missed.
    if (!status_.ok() || (understood_ && reader_.rest().empty())) return std::move(status_);
    // A column of references cannot be kept as bytes: that would hide a change in its targets, and
    // lose them when it is written.
    if (has_objects_ || column_.type == Type::kRef || column_.type == Type::kSharedString) {
      return absl::DataLossError("it points to instances or shared strings in an unknown layout");
    }
    KeepUnknown(stored, type_id);
    return std::move(status_);
  }

 private:
  // Makes the column's cells. Gives none once anything has failed, so that loops do nothing.
  template <typename Cell>
  std::span<Cell> Allocate(bool uniform) {
    if (!reader_.ok()) return {};
    if (!uniform) status_.Update(context_.budget.Spend(uint64_t{count_} * sizeof(Cell)));
    if (!status_.ok()) return {};
    const std::span<Cell> cells = arena_.Allocate<Cell>(uniform ? 1 : count_);
    column_.cells = reinterpret_cast<const std::byte*>(cells.data());
    column_.stride = uniform ? 0 : sizeof(Cell);
    return cells;
  }

  std::string_view ReadArray(size_t item_size) {
    return reader_.ReadBytes(uint64_t{count_} * item_size);
  }

  // Passes over the column's records if they are all equal to the first, of `size` bytes.
  bool SkipIfRepeated(size_t size) {
    const std::string_view rest = reader_.rest();
    if (uint64_t{count_} * size > rest.size() || !Repeats(rest.substr(0, count_ * size), size)) {
      return false;
    }
    ReadArray(size);
    return true;
  }

  // Cells of 32-bit fields, with an interleaved array for each field.
  template <typename Cell>
  std::span<Cell> ReadLaneCells(std::span<const Lane> lanes) {
    const std::string_view arrays = ReadArray(sizeof(Cell));
    const std::span<Cell> cells = Allocate<Cell>(IsUniform(arrays, count_));
    DecodeLanes(arrays.data(), count_, lanes, cells.size(), cells.data(), sizeof(Cell));
    return cells;
  }

  template <typename Cell>
  void ReadLanes(std::span<const Lane> lanes) {
    ReadLaneCells<Cell>(lanes);
  }

  // Any other interleaved cells. `decode(arrays, count, row)` makes one.
  template <typename Cell>
  std::span<Cell> ReadInterleaved(size_t item_size, auto decode) {
    const std::string_view arrays = ReadArray(item_size);
    const std::span<Cell> cells = Allocate<Cell>(IsUniform(arrays, count_));
    const size_t count = count_;
    for (size_t row = 0; row < cells.size(); ++row) cells[row] = decode(arrays.data(), count, row);
    return cells;
  }

  template <typename Cell>
  void ReadBytes(uint8_t mask) {
    ReadInterleaved<Cell>(1, [mask](const char* bytes, size_t, size_t row) {
      return static_cast<Cell>(bytes[row] & mask);
    });
  }

  // Cells that the file holds as they are.
  template <typename Cell>
  void ReadPlain() {
    const std::string_view array = ReadArray(sizeof(Cell));
    const std::span<Cell> cells = Allocate<Cell>(Repeats(array, sizeof(Cell)));
    array.copy(reinterpret_cast<char*>(cells.data()), cells.size_bytes());
  }

  // Records of varying size, one after another. `read(reader)` makes a cell of one, and may view
  // it.
  template <typename Cell>
  std::span<Cell> ReadRecords(auto read) {
    if (!reader_.Require(count_)) return {};
    const std::string_view stored = reader_.rest();
    ByteReader first = reader_;
    read(first);
    const size_t first_size = first.offset() - reader_.offset();
    const bool uniform = first.ok() && SkipIfRepeated(first_size);
    const std::span<Cell> cells = Allocate<Cell>(uniform);
    if (cells.empty()) return {};
    std::string_view records = uniform ? stored.substr(0, first_size) : stored;
    if (!IsString(column_.type) && HasViews(column_.type)) records = arena_.Copy(records);
    ByteReader reader(records);
    for (Cell& cell : cells) cell = read(reader);
    if (!uniform) reader_.Follow(reader);
    return cells;
  }

  // A string that repeats the one before gets the same view, by which later stages know it.
  void ReadStrings() {
    const std::span<std::string_view> cells =
        ReadRecords<std::string_view>([](ByteReader& reader) { return reader.ReadString(); });
    std::string_view last = "";
    for (std::string_view& cell : cells) {
      if (cell != last) last = strings_are_kept_ ? cell : arena_.Copy(cell);
      cell = last;
    }
    MapAttributes(cells);
  }

  void ReadSharedStrings() {
    uint64_t total_size = 0;
    const std::span<std::string_view> cells = ReadInterleaved<std::string_view>(
        sizeof(uint32_t), [&](const char* array, size_t count, size_t row) -> std::string_view {
          const auto index = LoadInterleaved<uint32_t>(array, count, row);
          if (index < context_.shared_strings.size()) {
            total_size += context_.shared_strings[index].size();
            return context_.shared_strings[index];
          }
          if (!status_.ok()) return {};
          status_ =
              absl::DataLossError(Concat("it uses shared string ", index, ", but the file has ",
                                         context_.shared_strings.size()));
          return {};
        });
    if (column_.uniform()) total_size *= count_;
    if (total_size > 0)
      status_.Update(context_.budget.SpendOnSharedStrings(column_.name, total_size));
    if (status_.ok()) MapAttributes(cells);
  }

  void MapAttributes(std::span<std::string_view> cells) {
    if (column_.name != kAttributesProperty) return;
    const auto map = [&](uint32_t referent) {
      maps_attributes_ = true;
      return context_.instances[referent];
    };
    for (std::string_view& blob : cells) {
      if (!blob.empty()) blob = MapAttributeReferences(blob, map, arena_);
    }
  }

  template <typename Keypoint>
  void ReadSequences() {
    // Each record is a multiple of four bytes, so keypoints in a copy are aligned.
    ReadRecords<std::span<const Keypoint>>([](ByteReader& reader) {
      const std::string_view bytes =
          reader.ReadBytes(uint64_t{reader.Read<uint32_t>()} * sizeof(Keypoint));
      return std::span(reinterpret_cast<const Keypoint*>(bytes.data()),
                       bytes.size() / sizeof(Keypoint));
    });
  }

  void ReadPhysicalProperties() {
    ReadRecords<PhysicalProperties>([&](ByteReader& reader) {
      constexpr uint32_t kAllFlags = PhysicalProperties::kCustom | PhysicalProperties::kAcoustic;
      PhysicalProperties cell{.flags = reader.Read<uint8_t>()};
      if (cell.flags > kAllFlags) understood_ = false;
      if ((cell.flags & PhysicalProperties::kCustom) == 0) return cell;
      const auto floats = reader.Read<std::array<float, 5>>();
      cell = {cell.flags, floats[0], floats[1], floats[2], floats[3], floats[4]};
      if (cell.flags == kAllFlags) cell.acoustic_absorption = reader.Read<float>();
      return cell;
    });
  }

  // All rotations, each an id or 0 and its numbers; then all positions; then, for optional frames,
  // a column of bools.
  template <typename Cell>
  std::span<Cell> ReadFrames() {
    constexpr bool kIsQuaternion = std::is_same_v<Cell, QuaternionCFrame>;
    constexpr bool kIsOptional = std::is_same_v<Cell, OptionalCFrame>;
    using Numbers = std::array<float, kIsQuaternion ? 4 : 9>;
    if (!reader_.Require(uint64_t{count_} * (1 + sizeof(Vector3)))) return {};
    ByteReader rotations = reader_;
    const bool uniform = SkipIfRepeated(reader_.rest()[0] == 0 ? 1 + sizeof(Numbers) : 1) &&
                         IsUniform(ReadArray(sizeof(Vector3)), count_) &&
                         (!kIsOptional || (reader_.Read<uint8_t>(), Repeats(ReadArray(1), 1)));
    reader_ = rotations;
    const std::span<Cell> cells = Allocate<Cell>(uniform);
    for (Cell& cell : cells) {
      const auto id = rotations.Read<uint8_t>();
      cell = id == 0 ? Cell{} : Cell{CFrameOfRotationId(id)};
      if (id != 0) continue;
      if constexpr (kIsQuaternion) {
        cell.quaternion = rotations.Read<Numbers>();
        cell.has_quaternion = 1;
      } else {
        FrameOf(cell).rotation = rotations.Read<Numbers>();
      }
    }
    if (uniform) {
      ReadArray(rotations.offset() - reader_.offset());
    } else {
      reader_ = rotations;
    }
    const std::string_view positions = ReadArray(sizeof(Vector3));
    if (!reader_.ok()) return {};
    DecodeLanes(positions.data(), count_, FloatLanes(3), cells.size(), cells.data(), sizeof(Cell));
    return cells;
  }

  bool ExpectType(Type type) {
    if (reader_.Read<uint8_t>() != BinaryIdOf(type) && reader_.ok()) understood_ = false;
    return understood_;
  }

  void ReadOptionalFrames() {
    if (!ExpectType(Type::kCFrame)) return;
    const std::span<OptionalCFrame> cells = ReadFrames<OptionalCFrame>();
    if (!ExpectType(Type::kBool)) return;
    const std::string_view present = ReadArray(1);
    if (!reader_.ok()) return;
    for (size_t row = 0; row < cells.size(); ++row) {
      cells[row].present = 1;
      if (present[row] == 0) cells[row] = {};
    }
  }

  void ReadRefs() {
    const std::string_view array = ReadArray(sizeof(uint32_t));
    // Referents are stored as differences, so equal ones are one number followed by zeros.
    bool uniform = reader_.ok();
    for (size_t plane = 0; uniform && count_ > 1 && plane < array.size(); plane += count_) {
      uniform = array[plane + 1] == 0 && Repeats(array.substr(plane + 1, count_ - 1), 1);
    }
    const std::span<InstanceId> cells = Allocate<InstanceId>(uniform);
    DecodeReferents(array.data(), count_, cells);
    for (InstanceId& cell : cells) cell = context_.instances[cell];
  }

  // All kinds; then the counted URIs, objects, and objects outside the file, which Studio ignores.
  void ReadContents() {
    const std::string_view kinds = ReadArray(sizeof(uint32_t));
    const auto uri_count = reader_.Read<uint32_t>();
    if (!reader_.Require(uint64_t{uri_count} * sizeof(uint32_t))) return;
    std::string_view uri_bytes = reader_.rest();
    const size_t first_size = uri_count > 0 ? sizeof(uint32_t) + reader_.ReadString().size() : 0;
    for (uint32_t i = 1; i < uri_count; ++i) reader_.ReadString();
    uri_bytes.remove_suffix(reader_.rest().size());
    const std::string_view object_array = reader_.ReadBytes(uint64_t{reader_.Read<uint32_t>()} * 4);
    reader_.ReadBytes(uint64_t{reader_.Read<uint32_t>()} * 4);
    std::vector<uint32_t> objects(object_array.size() / 4);
    DecodeReferents(object_array.data(), objects.size(), objects);
    has_objects_ = !objects.empty();

    const bool uniform = objects.empty() && (uri_count == 0 || uri_count == count_) &&
                         IsUniform(kinds, count_) && Repeats(uri_bytes, first_size);
    const std::span<Content> cells = Allocate<Content>(uniform);
    ByteReader uris(arena_.Copy(uniform ? uri_bytes.substr(0, first_size) : uri_bytes));
    size_t objects_used = 0;
    for (size_t row = 0; row < cells.size(); ++row) {
      const int32_t kind = Unzigzag(LoadInterleaved<uint32_t>(kinds.data(), count_, row));
      cells[row] = {};
      if (kind == Content::kUri) {
        cells[row] = {uris.ReadString(), Content::kUri};
      } else if (kind == Content::kObject && objects_used < objects.size()) {
        cells[row] = {{}, Content::kObject, context_.instances[objects[objects_used++]]};
      } else if (kind != Content::kNone) {
        understood_ = false;
      }
    }
    if (reader_.ok() && (!uris.ok() || !uris.rest().empty() || objects_used != objects.size())) {
      understood_ = false;
    }
  }

  void KeepUnknown(std::string_view stored, uint8_t type_id) {
    column_.type = Type::kUnknownBinary;
    reader_ = ByteReader(stored);
    const std::span<UnknownBinary> cells = Allocate<UnknownBinary>(count_ == 1);
    stored = arena_.Copy(stored);
    for (uint32_t row = 0; row < cells.size(); ++row) cells[row] = {stored, row, type_id, count_};
  }

  void ReadCells() {
    switch (column_.type) {
      case Type::kString:
      case Type::kBytecode:
        return ReadStrings();
      case Type::kSharedString:
        return ReadSharedStrings();
      case Type::kBool:
        return ReadBytes<bool>(0xFF);
      case Type::kFaces:
        return ReadBytes<uint8_t>(0x3F);
      case Type::kAxes:
        return ReadBytes<uint8_t>(0x07);
      case Type::kInt32:
        return ReadLanes<int32_t>(kZigzagLane);
      case Type::kEnum:
      case Type::kBrickColor:
        return ReadLanes<uint32_t>(kPlainLane);
      case Type::kFloat:
        return ReadLanes<float>(FloatLanes(1));
      case Type::kVector2:
        return ReadLanes<Vector2>(FloatLanes(2));
      case Type::kVector3:
      case Type::kColor3:
        return ReadLanes<Vector3>(FloatLanes(3));
      case Type::kRect:
        return ReadLanes<Rect>(FloatLanes(4));
      case Type::kUDim:
        return ReadLanes<UDim>(kUDimLanes);
      case Type::kUDim2:
        return ReadLanes<UDim2>(kUDim2Lanes);
      case Type::kDouble:
        return ReadPlain<double>();
      case Type::kRay:
        return ReadPlain<Ray>();
      case Type::kVector2int16:
        return ReadPlain<Vector2int16>();
      case Type::kVector3int16:
        return ReadPlain<Vector3int16>();
      case Type::kNumberRange:
        return ReadPlain<NumberRange>();
      case Type::kInt64:
      case Type::kSecurityCapabilities:
        ReadInterleaved<int64_t>(8, [](const char* array, size_t count, size_t row) {
          return Unzigzag(LoadInterleaved<uint64_t>(array, count, row));
        });
        return;
      case Type::kColor3uint8:
        ReadInterleaved<Color3uint8>(3, [](const char* arrays, size_t count, size_t row) {
          const auto* red = reinterpret_cast<const uint8_t*>(arrays) + row;
          return Color3uint8{red[0], red[count], red[2 * count]};
        });
        return;
      case Type::kUniqueId:
        return ReadUniqueIds();
      case Type::kFont:
        ReadRecords<Font>([](ByteReader& reader) {
          Font font{.family = reader.ReadString(),
                    .weight = reader.Read<uint16_t>(),
                    .style = reader.Read<uint8_t>()};
          font.cached_face_id = reader.ReadString();
          return font;
        });
        return;
      case Type::kNumberSequence:
        return ReadSequences<NumberKeypoint>();
      case Type::kColorSequence:
        return ReadSequences<ColorKeypoint>();
      case Type::kPhysicalProperties:
        return ReadPhysicalProperties();
      case Type::kCFrame:
        ReadFrames<CFrame>();
        return;
      case Type::kQuaternionCFrame:
        ReadFrames<QuaternionCFrame>();
        return;
      case Type::kOptionalCFrame:
        return ReadOptionalFrames();
      case Type::kRef:
        return ReadRefs();
      case Type::kContent:
        return ReadContents();
      // No type id stands for these.
      case Type::kProtectedString:
      case Type::kBinaryString:
      case Type::kContentId:
      case Type::kNetAssetRef:
      case Type::kEnumItem:
      case Type::kTweenInfo:
      case Type::kDigest:
      case Type::kUnknownBinary:
      case Type::kUnknownXml:
        understood_ = false;
    }
  }

  void ReadUniqueIds() {
    for (UniqueId& id : ReadLaneCells<UniqueId>(kUniqueIdLanes))
      id.random = std::rotr(id.random, 1);
  }

  ByteReader& reader_;
  const bool strings_are_kept_;
  const uint32_t count_;
  const ColumnContext& context_;
  Arena& arena_;
  Column& column_;
  absl::Status status_;
  bool has_objects_ = false;  // In a Content column.
  bool maps_attributes_ = false;
  bool understood_ = true;
};

}  // namespace

absl::Status ReadColumn(ByteReader& reader, bool strings_are_kept, uint8_t type_id, uint32_t count,
                        const ColumnContext& context, Arena& arena, DecodedColumn& decoded) {
  ColumnReader columns(reader, strings_are_kept, count, context, arena, decoded.column);
  absl::Status status = columns.Read(type_id);
  decoded.stands_alone = columns.stands_alone();
  return status;
}

}  // namespace gd::inline codec
