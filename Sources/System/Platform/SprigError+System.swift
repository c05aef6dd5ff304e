import Glibc
import Text

extension SprigError {
    /// The error for a failed system call, such as "cannot write /a/b: No space left on device".
    package static func system(_ action: String, _ path: String, code: Int32 = errno) -> SprigError {
        SprigError("cannot \(action) \(path): \(String(cString: strerror(code)))")
    }
}
