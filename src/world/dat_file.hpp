#pragma once

#include "system/platform.hpp"

#include <cstdint>

namespace flapscope {

enum class DatKind : std::uint8_t { Portal = 1, Cell = 2 };

/// The container of a game file: a B-tree of records, each a chain of blocks. Nothing is read until it is asked for.
class DatFile {
public:
    struct Entry {
        std::uint16_t flags;
        std::uint16_t version;
        std::uint32_t id;
        std::uint32_t offset;
        std::uint32_t size;
        std::uint32_t time;
        std::uint32_t iteration;
    };

    /// Refuses a file that is truncated, or is neither the cell file nor the portal file.
    DatFile(std::string name, platform::MappedFile file);
    static DatFile open(const std::filesystem::path& path);
    static bool hasSignature(std::string_view bytes);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] DatKind kind() const { return kind_; }

    /// The entries with ids from `first` to `last`, in order. Damage to the directory is refused, naming the file.
    std::vector<Entry> list(std::uint32_t first, std::uint32_t last);
    std::optional<Entry> find(std::uint32_t id);
    /// Its refusal names neither file nor record: the caller knows what the loss of one record means.
    std::string read(const Entry& entry);
    /// The total of the file's last patch, if it says.
    std::optional<std::uint32_t> iteration();

    /// Of directory nodes and records alike.
    [[nodiscard]] std::size_t bytesRead() const { return bytesRead_; }

private:
    struct Search;
    void search(std::uint32_t offset, std::int64_t above, std::int64_t below, Search& state);
    std::string readChain(std::uint32_t offset, std::size_t size);

    std::string name_;
    platform::MappedFile file_;
    DatKind kind_ = DatKind::Cell;
    std::uint32_t blockSize_ = 0;
    std::uint32_t root_ = 0;
    std::size_t bytesRead_ = 0;
};

} // namespace flapscope
