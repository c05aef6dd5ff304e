import CGlibcExtras
import Glibc
import Synchronization

/// Asks for memory in pages of 2 MB. Without them, opening 100,000 items takes a fifth longer (135 ms against 111).
///
/// It is only advice, which a system without them ignores.
package enum HugePages {
    private static let size: Int = 2 << 20
    /// Glibc's own values: how many blocks it may map outside the heap, and the size from which it always does.
    private static let mappingLimit: Int32 = 65_536
    private static let mappingThreshold: Int32 = 32 << 20
    private static let hasGrownHeap: Atomic<Bool> = Atomic(false)

    /// Asks for huge pages for memory that has not been written to yet.
    package static func request(at start: UnsafeRawPointer?, byteCount: Int) {
        guard let start, byteCount >= size else { return }
        let aligned = start.alignedUp(toMultipleOf: size)
        madvise(UnsafeMutableRawPointer(mutating: aligned), byteCount - (aligned - start), MADV_HUGEPAGE)
    }

    /// Asks for huge pages for what `malloc` hands out next. It acts once, since a file that is read again can use the
    /// room of the old one.
    package static func growHeap(by byteCount: Int) {
        guard byteCount >= size, !hasGrownHeap.exchange(true, ordering: .relaxed) else { return }
        // The block must come from the heap, and stay there when it is freed.
        mallopt(M_MMAP_MAX, 0)
        mallopt(M_TRIM_THRESHOLD, Int32(clamping: byteCount * 2))
        let block = malloc(byteCount)
        request(at: block, byteCount: byteCount)
        free(block)
        mallopt(M_MMAP_MAX, mappingLimit)
        // Once anything is set, Glibc no longer raises this by itself.
        mallopt(M_MMAP_THRESHOLD, mappingThreshold)
    }
}
