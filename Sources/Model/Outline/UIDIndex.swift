import TreeKit

/// A hash table that finds an item in a tree by its uid.
///
/// Every opening fills it. With a `Dictionary` instead, opening takes a tenth longer at 100,000 items, and nearly a
/// fifth longer at a million (1,238 ms against 1,048).
///
/// Each answer is checked against the tree, so an item that has gone need not be taken out.
struct UIDIndex: Sendable {
    private struct Bucket {
        var hash: UInt32 = 0
        /// The item's key in the tree. No item has 0, which marks a free bucket.
        var key: Int32 = 0
    }

    private var buckets: [Bucket]
    private var count: Int = 0

    /// Makes an index with room for so many items. It is kept at most two thirds full.
    init(capacity: Int = 0) {
        buckets = Array(repeating: Bucket(), count: 1 << (Int.bitWidth - (capacity * 3 / 2 + 8).leadingZeroBitCount))
    }

    func entry(uid: String, in tree: borrowing Tree<Entry>) -> Entry? {
        let position = position(of: Self.hash(uid)) { tree[key: $0]?.item.uid == uid }
        return tree[key: Int(buckets[position].key)]
    }

    /// Notes an item that is in the tree, unless another is known by the same uid.
    mutating func add(uid: String, key: Int, in tree: borrowing Tree<Entry>) {
        _ = add(Bucket(hash: Self.hash(uid), key: Int32(key)), in: tree)
        guard count * 3 > buckets.count * 2 else { return }
        self = UIDIndex(capacity: tree.count * 2)
        _ = addAll(in: tree)
    }

    /// Notes every item, for which there must be room. Returns the first two that have the same uid.
    mutating func addAll(in tree: borrowing Tree<Entry>) -> (Entry, Entry)? {
        var hashed: [Bucket] = []
        hashed.reserveCapacity(tree.count)
        tree.scan(below: nil) { entry, point in
            hashed.append(Bucket(hash: Self.hash(entry.item.uid), key: Int32(point.key)))
            return true
        }
        // Nearly every bucket misses the cache. In a short loop of their own, the waits overlap.
        var clash: (Entry, Entry)?
        for bucket in hashed {
            if let key = add(bucket, in: tree), clash == nil, let first = tree[key: key] {
                clash = tree[key: Int(bucket.key)].map { (first, $0) }
            }
        }
        return clash
    }

    /// Notes a bucket. If the uid is known already, it changes nothing and returns the key that has it.
    @inline(__always) private mutating func add(_ bucket: Bucket, in tree: borrowing Tree<Entry>) -> Int? {
        let position = position(of: bucket.hash) { tree[key: $0]?.item.uid == tree[key: Int(bucket.key)]?.item.uid }
        guard buckets[position].key == 0 else { return Int(buckets[position].key) }
        buckets[position] = bucket
        count += 1
        return nil
    }

    private static func hash(_ uid: String) -> UInt32 { UInt32(truncatingIfNeeded: uid.hashValue) }

    /// The position of a uid's bucket, or else of the free one that it would take.
    @inline(__always) private func position(of hash: UInt32, hasUID: (_ key: Int) -> Bool) -> Int {
        var position = Int(hash) & (buckets.count - 1)
        while buckets[position].key != 0 {
            if buckets[position].hash == hash && hasUID(Int(buckets[position].key)) { break }
            position = (position + 1) & (buckets.count - 1)
        }
        return position
    }
}
