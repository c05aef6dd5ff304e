import Codec
import FoundationEssentials
import Glibc
import Outline

/// An open file, closed when the last reference goes.
package final class OpenFile {
    /// How much is held at a time when a file is copied or searched.
    static let chunkSize: Int = 1 << 18

    let descriptor: Int32
    let path: String

    package init(_ path: String, flags: Int32, mode: mode_t = 0o600, toDo action: String) throws {
        let descriptor = open(path, flags | O_CLOEXEC, mode)
        guard descriptor >= 0 else { throw SprigError.system(action, path) }
        self.descriptor = descriptor
        self.path = path
    }

    deinit { close(descriptor) }

    var status: stat {
        var status = stat()
        fstat(descriptor, &status)
        return status
    }

    func write(_ bytes: some ContiguousBytes, named name: String? = nil) throws {
        try withExtendedLifetime(self) { try Files.write(bytes, descriptor: descriptor, named: name ?? path) }
    }

    /// Writes what a patch makes of an old file.
    func write(_ patch: Patch, of old: OpenFile?, named name: String) throws {
        var pending: [UInt8] = []
        // Small pieces are gathered, or a sorted list would take a call for each line.
        func add(_ bytes: ArraySlice<UInt8>) throws {
            guard pending.count + bytes.count >= Self.chunkSize else {
                pending += bytes
                return
            }
            try write(pending, named: name)
            try write(bytes, named: name)
            pending.removeAll(keepingCapacity: true)
        }
        for piece in patch.pieces {
            switch piece {
            case .new(let range):
                try add(patch.bytes[range])
            case .kept(let range):
                var last: UInt8?
                try old?.read(range) { chunk in
                    try add(chunk)
                    last = chunk.last
                }
                // A stamp can miss a change, where times are coarse. Lines that have shifted must not be copied even so.
                guard last == UInt8(ascii: "\n") else { throw SprigError.changedMeanwhile(name) }
            }
        }
        try write(pending, named: name)
    }

    /// Hands over the whole file, a chunk at a time.
    func readAll(_ use: (ArraySlice<UInt8>) throws -> Void) throws { try read(0..<Int(status.st_size), use) }

    /// The offset after each line break.
    func lineEnds() throws -> [Int] {
        var ends: [Int] = []
        var offset = 0
        try readAll { chunk in
            chunk.withUnsafeBytes { bytes in
                guard let start = bytes.baseAddress else { return }
                var end = 0
                while let found = memchr(start + end, 0x0A, bytes.count - end) {
                    end = UnsafeRawPointer(found) - start + 1
                    ends.append(offset + end)
                }
            }
            offset += chunk.count
        }
        return ends
    }

    /// Hands over a range of the file, a chunk at a time.
    func read(_ range: Range<Int>, _ use: (ArraySlice<UInt8>) throws -> Void) throws {
        var chunk = [UInt8](repeating: 0, count: min(range.count, Self.chunkSize))
        var offset = range.lowerBound
        while offset < range.upperBound {
            let count = pread(descriptor, &chunk, min(chunk.count, range.upperBound - offset), off_t(offset))
            if count < 0 && errno == EINTR { continue }
            guard count > 0 else { throw count < 0 ? SprigError.system("read", path) : .changedMeanwhile(path) }
            try use(chunk[..<count])
            offset += count
        }
    }
}
