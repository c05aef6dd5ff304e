import FoundationEssentials
import Outline

/// An address that is safe to send a password and tasks to.
package struct ServerAddress: Equatable, CustomStringConvertible {
    private let url: URL

    /// Reads what a person has typed. With no scheme, it is HTTPS.
    package init(_ text: String) throws {
        guard var parts = URLComponents(string: text.contains("://") ? text : "https://" + text),
            let scheme = parts.scheme?.lowercased(), ["http", "https"].contains(scheme),
            parts.host?.isEmpty == .some(false)
        else { throw SprigError("that is not an address such as https://dav.example.org/") }
        guard parts.password == nil else {
            throw SprigError(
                "an address must not have a password in it; put that in ~/.netrc, or let git's credential helper keep it"
            )
        }
        parts.scheme = scheme
        parts.fragment = nil
        if !parts.percentEncodedPath.hasSuffix("/") { parts.percentEncodedPath += "/" }
        guard let url = parts.url else { throw SprigError("that is not an address such as https://dav.example.org/") }
        self.url = url
        guard scheme == "https" || isLoopback else {
            throw SprigError("http would send your password to \(host) for anyone to read; use https")
        }
    }

    private init(url: URL) { self.url = url }

    package var description: String { url.absoluteString }
    var host: String { url.host(percentEncoded: false)?.lowercased() ?? "" }
    var user: String? { url.user(percentEncoded: false) }
    var path: String { url.path(percentEncoded: true) }
    var scheme: String { url.scheme ?? "" }
    var hostAndPort: String { (host.contains(":") ? "[\(host)]" : host) + (url.port.map { ":\($0)" } ?? "") }

    var isLoopback: Bool {
        let numbers = host.split(separator: ".", omittingEmptySubsequences: false).map(\.digitsValue)
        return ["localhost", "::1"].contains(host)
            || (numbers.count == 4 && numbers[0] == 127 && numbers.allSatisfy { $0 ?? 256 < 256 })
    }

    /// Where a link or a redirect from here leads. It must be on the same server, since the password goes along.
    package func following(_ link: String) throws -> ServerAddress {
        guard
            var target = URL(string: link, relativeTo: url).flatMap({
                URLComponents(url: $0, resolvingAgainstBaseURL: true)
            })
        else { throw SprigError("\(host) gave a link that cannot be read") }
        let usualPort = scheme == "https" ? 443 : 80
        (target.user, target.password) = (nil, nil)
        guard
            target.scheme?.lowercased() == scheme && target.host?.lowercased().filter({ !"[]".contains($0) }) == host
                && target.port ?? usualPort == url.port ?? usualPort
        else {
            throw SprigError(
                "\(host) sends sprig on to \((target.string ?? "").excerpt(200)), which is another server; if you trust it, add that address"
            )
        }
        target.user = user
        return ServerAddress(url: target.url ?? url)
    }
}
