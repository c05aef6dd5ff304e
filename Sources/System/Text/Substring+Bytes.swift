// Every line of an import passes through these several times, and a string's views cost ten times what its bytes do.
extension Substring {
    @inlinable @inline(__always) package func withBytes<Value>(_ body: (UnsafeBufferPointer<UInt8>) -> Value) -> Value {
        var text = self
        return text.withUTF8(body)
    }

    /// The text between two offsets in bytes, which must lie between scalars.
    package subscript(bytes range: Range<Int>) -> Substring {
        let start = utf8.index(startIndex, offsetBy: range.lowerBound)
        return Substring(utf8[start..<utf8.index(start, offsetBy: range.count)])
    }

    package var trimmed: Substring {
        part { bytes in
            let start = bytes.endOfSpaces(from: 0)
            return start..<Swift.max(start, bytes.startOfLastSpaces)
        }
    }

    package var trimmedStart: Substring { part { $0.endOfSpaces(from: 0)..<$0.count } }
    package var trimmedEnd: Substring { part { 0..<$0.startOfLastSpaces } }
    package var firstWord: Substring { part { 0..<$0.endOfWord(from: 0) } }

    package var lastWord: Substring {
        part { bytes in
            var start = bytes.count
            while start > 0 && bytes.lengthOfSpace(endingAt: start) == 0 { start -= 1 }
            return start..<bytes.count
        }
    }

    package var isBlank: Bool { withBytes { $0.endOfSpaces(from: 0) == $0.count } }

    package var words: [Substring] {
        withBytes { bytes in
            var words: [Substring] = []
            var end = 0
            while case let start = bytes.endOfSpaces(from: end), start < bytes.count {
                end = bytes.endOfWord(from: start)
                if words.isEmpty { words.reserveCapacity(8) }
                words.append(self[bytes: start..<end])
            }
            return words
        }
    }

    /// The value of a run of ASCII digits. Unlike `Int(_:)`, it takes no sign.
    package var digitsValue: Int? {
        withBytes { $0.allSatisfy { (0x30...0x39).contains($0) } && !$0.isEmpty } ? Int(self) : nil
    }

    @inline(__always) private func part(_ choose: (UnsafeBufferPointer<UInt8>) -> Range<Int>) -> Substring {
        withBytes { bytes in
            let range = choose(bytes)
            return range.count == bytes.count ? self : self[bytes: range]
        }
    }
}

extension UnsafeBufferPointer<UInt8> {
    fileprivate func endOfSpaces(from start: Int) -> Int {
        var end = start
        while end < count, case let length = lengthOfSpace(at: end), length > 0 { end += length }
        return end
    }

    fileprivate func endOfWord(from start: Int) -> Int {
        var end = start
        while end < count && lengthOfSpace(at: end) == 0 { end += 1 }
        return end
    }

    fileprivate var startOfLastSpaces: Int {
        var start = count
        while start > 0, case let length = lengthOfSpace(endingAt: start), length > 0 { start -= length }
        return start
    }

    /// The length of the white space at an offset, or 0 where none starts. Beyond ASCII, all of it starts with one of
    /// four bytes.
    @inline(__always) private func lengthOfSpace(at index: Int) -> Int {
        let first = UInt32(self[index])
        guard first >= 0x80 else { return Unicode.Scalar(self[index]).isSpace ? 1 : 0 }
        guard first == 0xC2 || (0xE1...0xE3).contains(first) else { return 0 }
        let length = first == 0xC2 ? 2 : 3
        let value = self[index + 1..<index + length].reduce(first & 0x0F) { $0 << 6 | UInt32($1 & 0x3F) }
        guard let scalar = Unicode.Scalar(value), scalar.isSpace else { return 0 }
        return length
    }

    @inline(__always) fileprivate func lengthOfSpace(endingAt end: Int) -> Int {
        var start = end - 1
        while start > 0 && UTF8.isContinuation(self[start]) { start -= 1 }
        return lengthOfSpace(at: start) == end - start ? end - start : 0
    }
}
