import Outline

/// The line of `DEADLINE:`, `SCHEDULED:` and `CLOSED:` stamps that Org and Logseq put under a task.
enum Planning {
    static func isPlanning(_ line: Substring) -> Bool {
        ["DEADLINE:", "SCHEDULED:", "CLOSED:"].contains(where: line.starts)
    }

    /// Fills in the fields that the line gives. Returns the parts that say more than the fields hold.
    static func read(_ line: Substring, into item: inout Item) -> String? {
        var (rest, unread) = (line, [Substring]())
        while isPlanning(rest), let (keyword, tail) = rest.cut(at: ":"),
            let (stamp, after) = tail.cut(at: tail.trimmedStart.starts("[") ? "]" : ">")
        {
            let words = stamp.trimmed.dropFirst().words
            let day = words.first.flatMap { Day(numeric: $0) }
            var extras = words.dropFirst().filter { $0.first?.isLetter != true }
            if keyword == "DEADLINE", let day, item.due == nil {
                item.due = day
                item.every = extras.last { $0.contains("+") }.flatMap { Period($0.drop { $0 == "." || $0 == "+" }) }
                if item.every != nil { extras.removeAll { $0.starts("+") } }
            } else if keyword == "CLOSED", let day {
                (item.closed, extras) = (day, [])
            } else {
                extras = [stamp]
            }
            if !extras.isEmpty { unread.append(rest[..<after.startIndex]) }
            rest = after.trimmedStart
        }
        if !rest.isEmpty { unread.append(rest) }
        return unread.isEmpty ? nil : unread.joined(separator: " ")
    }

    /// The status that one of Org's or Logseq's finished keywords stands for.
    static func status(ofFinished keyword: Substring) -> Item.Status {
        if keyword == "CARRIED" { return .carried }
        return ["CANCELLED", "CANCELED", "DROPPED", "KILL", "KILLED", "WONTFIX"].contains(keyword) ? .dropped : .done
    }

    /// A keyword such as WAITING says more than a status does, so the note keeps it.
    static func note(forKeyword keyword: Substring) -> String {
        ["TODO", "LATER", "DONE", "CANCELLED", "CANCELED", "DROPPED", "CARRIED"].contains(keyword)
            ? "" : "State: \(keyword)"
    }
}
