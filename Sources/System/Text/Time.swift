import Glibc

/// Formats a number of seconds since 1970 with `strftime`, in UTC unless `isLocal`.
package func formattedTime(_ seconds: Int, as pattern: String, isLocal: Bool = false) -> String {
    var parts = tm()
    _ = isLocal ? localtime_r([seconds], &parts) : gmtime_r([seconds], &parts)
    var text = [UInt8](repeating: 0, count: 64)
    let length = strftime(&text, text.count, pattern, &parts)
    return String(decoding: text[..<length], as: UTF8.self)
}
