import Glibc

/// Writes all the bytes to a file descriptor. Returns 0, or the error number.
@discardableResult
package func writeAll(_ bytes: UnsafeRawBufferPointer, to descriptor: Int32) -> Int32 {
    var offset = 0
    while offset < bytes.count {
        let count = write(descriptor, bytes.baseAddress?.advanced(by: offset), bytes.count - offset)
        guard count >= 0 || errno == EINTR else { return errno }
        offset += max(count, 0)
    }
    return 0
}

@discardableResult
package func writeAll(_ text: String, to descriptor: Int32) -> Int32 {
    var text = text
    return text.withUTF8 { writeAll(UnsafeRawBufferPointer($0), to: descriptor) }
}
