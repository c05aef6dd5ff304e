import TreeKit

/// Finds an item in a tree by its uid. It is a third the size of a dictionary, which every opening would have to fill.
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

    /// It is kept at most two thirds full.
    init(capacity: Int = 0) {
        buckets = Array(repeating: Bucket(), count: 1 << (Int.bitWidth - (capacity * 3 / 2 + 8).leadingZeroBitCount))
    }

    func entry(uid: String, in tree: borrowing Tree<Entry>) -> Entry? {
        tree[key: Int(buckets[position(of: uid, hash: Self.hash(uid), in: tree)].key)]
    }

    /// Notes an item that is in the tree. Returns any other that is known by the same uid, and then changes nothing.
    mutating func add(uid: String, key: Int, in tree: borrowing Tree<Entry>) -> Entry? {
        let hash = Self.hash(uid)
        let position = position(of: uid, hash: hash, in: tree)
        guard buckets[position].key == 0 else {
            return buckets[position].key == key ? nil : tree[key: Int(buckets[position].key)]
        }
        buckets[position] = Bucket(hash: hash, key: Int32(key))
        count += 1
        if count * 3 > buckets.count * 2 { rebuild(for: tree) }
        return nil
    }

    private static func hash(_ uid: String) -> UInt32 { UInt32(truncatingIfNeeded: uid.hashValue) }

    /// Of the uid's bucket, or else of the free one that it would take.
    private func position(of uid: String, hash: UInt32, in tree: borrowing Tree<Entry>) -> Int {
        var position = Int(hash) & (buckets.count - 1)
        while buckets[position].key != 0 {
            if buckets[position].hash == hash && tree[key: Int(buckets[position].key)]?.item.uid == uid { break }
            position = (position + 1) & (buckets.count - 1)
        }
        return position
    }

    private mutating func rebuild(for tree: Tree<Entry>) {
        self = UIDIndex(capacity: tree.count * 2)
        tree.scan(below: nil) { entry, point in
            _ = add(uid: entry.item.uid, key: point.key, in: tree)
            return true
        }
    }
}
