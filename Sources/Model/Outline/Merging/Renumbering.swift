/// The items that a merge gave new ids.
struct Renumbering {
    /// How many are named. A whole meeting may be renumbered, and a line for each item would fill the screen.
    private static let nameLimit: Int = 3

    private var changes: [(title: String, old: Int, new: Int, isFromOtherSide: Bool)] = []

    /// Notes an item that has its new id. `isFromOtherSide` says that the other side had given it that id already.
    mutating func add(_ item: Item, was old: Int, isFromOtherSide: Bool) {
        changes.append((item.title, old, item.id, isFromOtherSide))
    }

    /// A sentence for each of a few items, or one sentence for many.
    var remarks: [String] {
        guard changes.count <= Self.nameLimit else {
            let parts = runs.map {
                "\(Self.text(of: $0.old)) \($0.old.count == 1 ? "is" : "are") now \(Self.text(of: $0.new))"
            }
            return ["\(counted(changes.count, "item")) have new ids: " + parts.joined(separator: ", ")]
        }
        return changes.map { change in
            let reason = change.isFromOtherSide ? "as on the other side" : "since both sides gave out \(change.old)"
            return "\(change.title.quoted) was \(change.old) and is now \(change.new), \(reason)"
        }
    }

    /// The ids in order, with those that follow each other both before and after as one range.
    private var runs: [(old: ClosedRange<Int>, new: ClosedRange<Int>)] {
        changes.sorted { $0.old < $1.old }.reduce(into: []) { runs, change in
            if let last = runs.last, last.old.upperBound + 1 == change.old, last.new.upperBound + 1 == change.new {
                runs[runs.count - 1] = (last.old.lowerBound...change.old, last.new.lowerBound...change.new)
            } else {
                runs.append((change.old...change.old, change.new...change.new))
            }
        }
    }

    private static func text(of ids: ClosedRange<Int>) -> String {
        ids.count == 1 ? "\(ids.lowerBound)" : "\(ids.lowerBound)-\(ids.upperBound)"
    }
}
