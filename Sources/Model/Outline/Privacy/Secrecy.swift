/// An outline as it is, or as it was before some edits.
package protocol ItemSource {
    subscript(id: Int) -> Item? { get }

    func parent(of id: Int) -> Int?

    func id(ofUID uid: String) -> Int?

    /// Whether any item may be marked private. It is false only if none is.
    var mayHavePrivateItems: Bool { get }
}

extension Outline: ItemSource {
    package var mayHavePrivateItems: Bool { counts.privateCount > 0 }
}

/// Tells what is private: an item that is marked so, and whatever is below, stands for, mirrors or was said in
/// something private. But a private meeting or topic does not hide the records that its tasks left in earlier ones.
///
/// It remembers its walks, so many deep items cost one walk up. Do not keep it across an edit.
package final class Secrecy {
    /// An item on the way to a mark.
    fileprivate struct Step: Hashable {
        let id: Int
        /// Whether it is asked about on behalf of a record.
        var isForRecord: Bool = false
    }

    /// The id of the marked item that each step leads to, or nil if it leads to none.
    private var causes: [Step: Int?] = [:]

    package init() {}

    package func hides(_ id: Int, in outline: some ItemSource) -> Bool { cause(of: id, in: outline) != nil }

    /// The id of a marked item that makes this one private. It may be the item itself.
    package func cause(of start: Int, in outline: some ItemSource) -> Int? {
        guard outline.mayHavePrivateItems else { return nil }
        var path: [(step: Step, onward: [Step])] = []
        var seen: Set<Step> = []
        // Links can form a circle. An item that was left after one was met may be private after all.
        var isCertain = true
        var next: Step? = Step(id: start)
        while next != nil || !path.isEmpty {
            if let step = next, let item = outline[step.id] {
                if let cause = item.isPrivate ? step.id : causes[step] ?? nil {
                    for passed in path { causes[passed.step] = cause }
                    return cause
                }
                if causes[step] == nil {
                    if seen.insert(step).inserted {
                        path.append((step, outline.steps(from: item, isForRecord: step.isForRecord)))
                    } else {
                        isCertain = false
                    }
                }
            }
            next = path.isEmpty ? nil : path[path.count - 1].onward.popLast()
            if next == nil, let left = path.popLast(), isCertain { causes[left.step] = .some(nil) }
        }
        for step in seen where !isCertain { causes[step] = .some(nil) }
        return nil
    }
}

extension ItemSource {
    /// The steps to the items that make this one private if they are.
    fileprivate func steps(from item: Item, isForRecord: Bool) -> [Secrecy.Step] {
        var steps = item.privacyLinks.compactMap { uid in
            id(ofUID: uid).map { Secrecy.Step(id: $0, isForRecord: uid == item.carriedTo) }
        }
        guard let parent = parent(of: item.id), let kind = self[parent]?.kind else { return steps }
        if !(isForRecord && kind.isHeading && isInMeeting(parent)) {
            steps.append(Secrecy.Step(id: parent, isForRecord: isForRecord && !kind.isHeading))
        }
        return steps
    }

    private func isInMeeting(_ id: Int) -> Bool {
        sequence(first: id, next: parent).lazy.compactMap { self[$0] }.contains { $0.kind.isMeeting }
    }
}

extension Item {
    /// The uids of the items besides its parent that make it private if they are.
    package var privacyLinks: [String] {
        hasDetails ? [self.mirrors, self.carriedTo, self.repeats, self.saidIn].compactMap { $0 } : []
    }
}
