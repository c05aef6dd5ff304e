/// Finds a node's slot by its id.
///
/// Ids that count up, as a file's or a database's do, index an array. Hashing them would be most of the cost of
/// building a tree.
@usableFromInline struct SlotIndex<ID: Hashable> {
    /// The slots by id, with `Skeleton.nothing` for an id that is not here.
    @usableFromInline var numbered: [Slot] = []
    @usableFromInline var hashed: [ID: Slot] = [:]
    @usableFromInline var count: Int = 0
    @usableFromInline var reservedCount: Int = 0

    @inlinable init() {}

    @inlinable subscript(id: ID) -> Slot? {
        if let number = number(of: id), number < numbered.count, numbered[number] != Skeleton.nothing {
            return numbered[number]
        }
        return hashed.isEmpty ? nil : hashed[id]
    }

    /// Adds an id. If it is taken, this changes nothing and returns false.
    @inlinable mutating func insert(_ slot: Slot, for id: ID) -> Bool {
        // The array never has more than eight places a node, so a few large ids cannot waste memory.
        if let number = number(of: id), number / 8 <= max(count, reservedCount) {
            guard self[id] == nil else { return false }
            while numbered.count <= number { numbered.append(Skeleton.nothing) }
            numbered[number] = slot
        } else if let number = number(of: id), number < numbered.count, numbered[number] != Skeleton.nothing {
            return false
        } else if let holder = hashed.updateValue(slot, forKey: id) {
            hashed[id] = holder
            return false
        }
        count += 1
        return true
    }

    /// Removes an id, which must be here.
    mutating func remove(_ id: ID) {
        if hashed.removeValue(forKey: id) == nil, let number = number(of: id) { numbered[number] = Skeleton.nothing }
        count -= 1
    }

    @inlinable mutating func reserveCapacity(_ count: Int) {
        reservedCount = count
        if ID.self == Int.self { numbered.reserveCapacity(count + 1) } else { hashed.reserveCapacity(count) }
    }

    @inlinable func number(of id: ID) -> Int? {
        guard ID.self == Int.self else { return nil }
        let number = unsafeBitCast(id, to: Int.self)
        return number < 0 ? nil : number
    }
}

extension SlotIndex: Sendable where ID: Sendable {}
