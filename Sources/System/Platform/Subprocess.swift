import CGlibcExtras
import FoundationEssentials
import Glibc
import Text

/// Runs another program in our own process group, so that it can use the terminal. `Process` starts a new group.
package struct Subprocess {
    package let status: Int32
    package let output: Data
    package let errors: String

    package var succeeded: Bool { status == 0 }
    package var text: String { String(String(decoding: output, as: UTF8.self).trimmedEnd) }

    /// Runs a program to its end, and collects what it prints.
    package static func capture(_ arguments: [String], input: String? = nil, environment: [String: String]) throws
        -> Subprocess
    {
        var files: [Int32: Int32] = [:]
        defer { for file in files.values { close(file) } }
        for stream in [STDOUT_FILENO, STDERR_FILENO] + (input == nil ? [] : [STDIN_FILENO]) {
            files[stream] = try scratchFile()
        }
        if let input, let file = files[STDIN_FILENO] {
            writeAll(input, to: file)
            lseek(file, 0, SEEK_SET)
        }
        let status = wait(for: try spawn(arguments, environment, files))
        let printed = [STDOUT_FILENO, STDERR_FILENO].compactMap { files[$0] }.map { file in
            var data = Data(count: max(lseek(file, 0, SEEK_END), 0))
            data.count = max(data.withUnsafeMutableBytes { pread(file, $0.baseAddress, $0.count, 0) }, 0)
            return data
        }
        return Subprocess(
            status: status, output: printed[0], errors: String(String(decoding: printed[1], as: UTF8.self).trimmed))
    }

    /// Hands the terminal to a command line from the environment, such as `$EDITOR`, and returns its exit status.
    package static func run(
        shellCommand: String, arguments: [String] = [], input: [UInt8]? = nil, environment: [String: String]
    ) throws -> Int32 {
        // Ctrl-C and Ctrl-\ are for the program in front, so both we and the shell in between must outlive them.
        var onInterrupt = ignore(SIGINT)
        var onQuit = ignore(SIGQUIT)
        defer {
            sigaction(SIGINT, &onInterrupt, nil)
            sigaction(SIGQUIT, &onQuit, nil)
        }
        let script = "trap : INT QUIT; " + shellCommand + (arguments.isEmpty ? "" : " \"$@\"")
        let command = ["/bin/sh", "-c", script, "sh"] + arguments
        guard let input else { return wait(for: try spawn(command, environment, [:])) }
        var ends: [Int32] = [0, 0]
        guard pipe(&ends) == 0 else { throw SprigError.system("start", shellCommand) }
        for end in ends { _ = fcntl(end, F_SETFD, FD_CLOEXEC) }
        let child = Result { try spawn(command, environment, [STDIN_FILENO: ends[0]]) }
        close(ends[0])
        // A pager that is quit early stops reading, which is no failure.
        _ = input.withUnsafeBytes { writeAll($0, to: ends[1]) }
        close(ends[1])
        return wait(for: try child.get())
    }

    /// Ignores a signal, and returns the action that was in force.
    private static func ignore(_ number: Int32) -> sigaction {
        var previous = sigaction()
        sigaction(number, nil, &previous)
        signal(number, SIG_IGN)
        return previous
    }

    private static func scratchFile() throws -> Int32 {
        let descriptor = memfd_create("sprig", UInt32(MFD_CLOEXEC))
        guard descriptor >= 0 else { throw SprigError.system("create", "a scratch file") }
        return descriptor
    }

    private static func spawn(
        _ arguments: [String], _ environment: [String: String], _ redirections: [Int32: Int32]
    ) throws -> pid_t {
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        var defaults = sigset_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        let argv = arguments.map { strdup($0) }
        let envp = environment.map { strdup("\($0)=\($1)") }
        defer {
            posix_spawn_file_actions_destroy(&actions)
            posix_spawnattr_destroy(&attributes)
            for text in argv + envp { free(text) }
        }
        for (target, source) in redirections { posix_spawn_file_actions_adddup2(&actions, source, target) }
        // A signal that we ignore would stay ignored in the child.
        for number in [SIGINT, SIGQUIT, SIGPIPE, SIGXFSZ] { sigaddset(&defaults, number) }
        posix_spawnattr_setsigdefault(&attributes, &defaults)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGDEF))
        var child: pid_t = 0
        let failure = posix_spawnp(&child, arguments[0], &actions, &attributes, argv + [nil], envp + [nil])
        guard failure == 0 else { throw SprigError.system("run", arguments[0], code: failure) }
        return child
    }

    /// Waits for a child, and returns its status as a shell would: the exit status, or 128 plus the signal.
    private static func wait(for child: pid_t) -> Int32 {
        var status: Int32 = 0
        while waitpid(child, &status, 0) < 0 && errno == EINTR {}
        return status & 0x7F == 0 ? status >> 8 : 128 + status & 0x7F
    }
}
