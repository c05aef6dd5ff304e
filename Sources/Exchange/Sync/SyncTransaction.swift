import Intents
import Outline
import Storage

/// What a sync needs of a transaction, which belongs to a layer that this module cannot import.
package protocol SyncTransaction: AnyObject {
    var file: OutlineFile { get }
    var outline: Outline { get }

    func perform(_ intent: any Intent, as verb: String) throws -> Outcome
    func saveSoFar() throws
    func whileRewriting(_ body: () throws -> Void) throws
    func readAgain() throws
    func note(_ notice: String)
    /// Puts the remarks of a merge into words.
    func lines(for remarks: [Notice]) -> [String]
}
