import CEditLine
import Glibc

/// The unseen screen that libedit draws on. libedit writes outside its buffers when a window is very narrow or is
/// shorter than the line, so it gets a screen that always has room, and `LineDisplay` draws the real one.
final class HiddenScreen {
    private static let columns: Int = 256
    /// The cells of libedit's widest spelling of a character, such as `\U+10FFFF`, with a margin.
    private static let cellsForACharacter: Int = 10
    /// How far the line may grow before it is measured again.
    private static let spareCharacters: Int = 256

    let stream: UnsafeMutablePointer<FILE>
    // The stream keeps these two up to date, so they need addresses that never change.
    private let bytes: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?> = .allocate(capacity: 1)
    private let byteCount: UnsafeMutablePointer<Int> = .allocate(capacity: 1)
    private var rows: Int = 0
    private var measuredLength: Int = 0

    init() { stream = open_memstream(bytes, byteCount) }

    deinit {
        fclose(stream)
        free(bytes.pointee)
        bytes.deallocate()
        byteCount.deallocate()
    }

    /// Returns what libedit has printed since the last call.
    func takeOutput() -> String {
        fflush(stream)
        defer { rewind(stream) }
        return String(decoding: UnsafeRawBufferPointer(start: bytes.pointee, count: byteCount.pointee), as: UTF8.self)
    }

    /// Forgets the size that was set, since libedit takes the real window's size at the start of every line.
    func forgetSize() { rows = 0 }

    /// Makes room for the line. Call it just before libedit draws all of that.
    func makeRoom(for line: UnsafeBufferPointer<wchar_t>, in editor: OpaquePointer) {
        measuredLength = line.count
        let cells = (line.count + Self.spareCharacters) * Self.cellsForACharacter
        let needed = cells / Self.columns + line.count(where: { $0 == 0x0A }) + 2
        guard needed > rows else { return }
        rows = needed * 2
        sprig_set_capability(editor, "co", String(Self.columns))
        sprig_set_capability(editor, "li", String(rows))
    }

    /// Keeps room for the line. Call it before each key, since libedit adds a character to the end without drawing all
    /// of it.
    func keepRoom(for line: UnsafeBufferPointer<wchar_t>, in editor: OpaquePointer) {
        if line.count >= measuredLength + Self.spareCharacters { makeRoom(for: line, in: editor) }
    }
}
