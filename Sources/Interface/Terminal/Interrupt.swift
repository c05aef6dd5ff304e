import Glibc
import Synchronization

/// Records a Ctrl-C that comes while a command runs, for long work to notice.
package enum Interrupt {
    private static let wasPressed: Atomic<Bool> = Atomic(false)

    package static var isPending: Bool { wasPressed.load(ordering: .relaxed) }

    package static func forget() { wasPressed.store(false, ordering: .relaxed) }

    /// Keeps Ctrl-C from ending the program from now on, and forgets any earlier press.
    package static func watch() {
        forget()
        signal(SIGINT) { _ in Interrupt.wasPressed.store(true, ordering: .relaxed) }
    }
}
