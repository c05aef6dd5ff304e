import Glibc
import Outline
import Storage

/// Standard input, output and error, as the process was given them.
enum StandardStreams {
    /// Opens `/dev/null` in the place of each closed stream. Call it before any file is opened, since that would take
    /// the stream's number and receive what is printed.
    static func occupyClosed() throws {
        for descriptor in [STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO] where fcntl(descriptor, F_GETFD) < 0 {
            // It is opened the wrong way round, so that using the stream is still an error.
            let access = descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY
            guard open("/dev/null", access) == descriptor else { throw SprigError.system("open", "/dev/null") }
        }
    }

    /// Reads standard input, up to the first blank line after some text.
    static func readBlock() throws -> ArraySlice<Substring> {
        let lines = try String(utf8Text: Files.read(descriptor: STDIN_FILENO, named: "the input")).lines
        let block = lines.drop(while: \.isBlank).prefix { !$0.isBlank }
        if let stray = lines[block.endIndex...].firstIndex(where: { !$0.isBlank }) {
            throw SprigError(
                "line \(stray + 1) comes after the blank line that ends a capture; `import --format txt -` reads it all"
            )
        }
        return lines[..<block.endIndex]
    }

    /// Whether standard error is a device other than a terminal, such as `/dev/null`.
    static var discardsErrors: Bool {
        var status = stat()
        fstat(STDERR_FILENO, &status)
        return status.st_mode & S_IFMT == S_IFCHR && isatty(STDERR_FILENO) == 0
    }
}
