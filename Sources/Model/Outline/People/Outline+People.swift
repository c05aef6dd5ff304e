extension Outline {
    /// Hands the open tasks that `isInScope` accepts from one owner to another. Every other task keeps the owners it
    /// had, also one that only took them from its parent. Returns the tasks that changed hands.
    package mutating func reassign(from old: String, to new: String, where isInScope: (Int) -> Bool) throws -> [Int] {
        var titles: [(id: Int, title: String)] = []
        var handed: [Int] = []
        tree.scan(below: nil, from: (before: [String](), after: [String]())) { entry, _, above in
            let item = entry.item
            guard item.kind.countsAsWork && !item.isMirror else { return above }
            let own = item.owners
            let before = own.isEmpty ? above.before : own
            let inherited = own.isEmpty ? above.after : own
            var after = item.isOpenTask ? inherited : before
            if item.isOpenTask && isInScope(item.id) { after = after.replacing(name: old, with: new) }
            if item.isOpenTask && after != before { handed.append(item.id) }
            guard after != inherited else { return (before, after) }
            let named = own.isEmpty ? ([item.title] + after.map { "@" + $0 }).joined(separator: " ") : nil
            titles.append((item.id, named ?? item.title.replacing("@", old, with: own.has(name: new) ? nil : new)))
            return (before, after)
        }
        for (id, title) in titles { try update(id) { $0.title = title } }
        return handed
    }

    /// Gives the user's name to each `@me` that the edits have brought in, since a teammate's `@me` is someone else.
    package mutating func nameMe(as me: String) throws {
        let isMe = { (text: String) in Mention.names(after: "@", in: text).has(name: "me") }
        var before: [Int: Item] = [:]
        for edit in edits.reversed() {
            if case .insert(let entries, _) = edit { for entry in entries { before[entry.element.id] = .blank } }
            if case .update(let old, _) = edit { before[old.id] = old.item }
        }
        for (id, old) in before.sorted(by: { $0.key < $1.key })
        where contains(id, where: { !$0.isMirror && !$0.isStandIn }) {
            try update(id) { item in
                for text in [\Item.title, \.note] where isMe(item[keyPath: text]) && !isMe(old[keyPath: text]) {
                    item[keyPath: text] = item[keyPath: text].replacing("@", "me", with: me)
                }
            }
        }
    }

    /// Changes every use of a name or a tag: in titles, notes and attendance. Returns the items that changed.
    package mutating func rename(_ old: Mention, to new: String) throws -> [Int] {
        let name = String(old.name)
        let needle = foldedForSearch(String(old.sign) + name)
        var ids: [Int] = []
        tree.scan(below: nil) { entry, _ in
            if !entry.item.isMirror && (entry.contains(needle) || entry.item.kind.isMeeting) { ids.append(entry.id) }
            return true
        }
        return try ids.filter { id in
            try update(id) { item in
                item.title = item.title.replacing(old.sign, name, with: new)
                item.note = item.note.replacing(old.sign, name, with: new)
                guard old.sign == "@" else { return }
                item.present = item.present.replacing(name: name, with: new)
                item.absent = item.absent.replacing(name: name, with: new).without(names: item.present)
                item.expected = item.expected?.replacing(name: name, with: new)
            }
        }
    }
}

extension Item {
    /// The title without an owner's name at its start or end. Inside a sentence, the name stays.
    package func title(withoutOwner name: String) -> String {
        let rest = title.words.filter { !$0.hasPrefix("@") && !$0.hasPrefix("#") }
        guard let first = rest.first, let last = rest.last else { return title }
        let start = String(title[..<first.startIndex]).replacing("@", name, with: nil)
        let end = String(title[last.endIndex...]).replacing("@", name, with: nil)
        return [start, String(title[first.startIndex..<last.endIndex]), end].filter { !$0.isEmpty }.joined(
            separator: " ")
    }

    /// Puts names in place of the owners in its title. A remark that is given to someone becomes a task.
    package mutating func setOwners(_ names: [String]) throws {
        if kind.isTalk && !names.isEmpty { kind = .task }
        guard owners != names.eachNameOnce else { return }
        let bare = Mention.removing("@", from: title)
        guard !bare.isEmpty || !names.isEmpty else { throw SprigError("\(label) would be left with no title") }
        title = String(([bare] + names.eachNameOnce.map { "@" + $0 }).joined(separator: " ").trimmed)
    }
}

extension [String] {
    fileprivate func replacing(name old: String, with new: String) -> [String] {
        let wanted = foldedForSearch(old)
        return map { foldedForSearch($0) == wanted ? new : $0 }.eachNameOnce
    }
}

extension String {
    /// The text with each mention of a name changed or, for nil, taken out with the space before it.
    package func replacing(_ sign: Unicode.Scalar, _ old: String, with new: String?) -> String {
        let wanted = foldedForSearch(old)
        var result = ""
        var start = startIndex
        for mention in Mention.all(in: self) where mention.sign == sign && foldedForSearch(mention.name) == wanted {
            let gap = self[start..<mention.range.lowerBound]
            result += new.map { gap + String(sign) + $0 } ?? String(gap.droppingLast { $0.isSpace || $0 == "/" })
            start = mention.range.upperBound
        }
        result += self[start...]
        return new == nil ? String(result.trimmed) : result
    }
}
