import Foundation
import Synchronization

/// Ctrl-C while a command runs, for long work to notice.
package enum Interrupt {
    private static let wasPressed: Atomic<Bool> = Atomic(false)

    package static var isPending: Bool { wasPressed.load(ordering: .relaxed) }

    package static func forget() { wasPressed.store(false, ordering: .relaxed) }

    /// From now on Ctrl-C does not end the program. Forgets any earlier press.
    package static func watch() {
        forget()
        signal(SIGINT) { _ in Interrupt.wasPressed.store(true, ordering: .relaxed) }
    }
}
