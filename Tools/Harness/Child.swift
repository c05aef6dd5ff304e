import Foundation

package struct HarnessError: Error, CustomStringConvertible {
    package let description: String

    package init(_ description: String) { self.description = description }
}

/// A process in a session of its own, with no signal blocked or ignored, as a shell would start it.
package final class Child {
    /// Glibc's `POSIX_SPAWN_SETSID`, which Swift cannot see.
    private static let newSession: Int32 = 0x80

    package let pid: pid_t
    private var status: Int32?

    /// `streams` are the paths for standard input, output and error. A terminal among them becomes the controlling one.
    package init(_ arguments: [String], folder: String, environment: [String: String], streams: [String]) throws {
        var actions = posix_spawn_file_actions_t()
        var attributes = posix_spawnattr_t()
        var none = sigset_t()
        var all = sigset_t()
        posix_spawn_file_actions_init(&actions)
        posix_spawnattr_init(&attributes)
        sigfillset(&all)
        posix_spawnattr_setsigmask(&attributes, &none)
        posix_spawnattr_setsigdefault(&attributes, &all)
        posix_spawnattr_setflags(&attributes, Int16(POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | Self.newSession))
        for (descriptor, path) in streams.enumerated() {
            posix_spawn_file_actions_addopen(&actions, Int32(descriptor), path, O_RDWR | O_CREAT, 0o600)
        }
        let arguments = ["env", "-C", folder] + arguments
        let argv = arguments.map { strdup($0) }
        let envp = environment.map { strdup("\($0)=\($1)") }
        defer { for text in argv + envp { free(text) } }
        var pid: pid_t = 0
        let failure = posix_spawnp(&pid, arguments[0], &actions, &attributes, argv + [nil], envp + [nil])
        posix_spawn_file_actions_destroy(&actions)
        guard failure == 0 else { throw HarnessError("cannot run \(arguments): \(String(cString: strerror(failure)))") }
        self.pid = pid
    }

    deinit {
        if status == nil { kill(-pid, SIGKILL) }
        wait()
    }

    /// The exit status, or 128 plus the signal.
    @discardableResult
    package func wait() -> Int32 {
        if let status { return status }
        var raw: Int32 = 0
        while waitpid(pid, &raw, 0) < 0 && errno == EINTR {}
        status = raw & 0x7F == 0 ? raw >> 8 : 128 + raw & 0x7F
        return wait()
    }
}
