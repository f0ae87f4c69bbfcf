import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/**
 * Whether the server may connect to an IP address on a member's say-so: any public one, and the hosts, addresses and
 * CIDR ranges that the operator has listed. Every special range counts as private, those that wrap IPv4 in IPv6 too.
 */
export function isAllowedAddress(hostname: string, address: string, allowed: string[]): boolean {
  const parsed = ipaddr.process(address);
  const isListed = (entry: string): boolean => {
    if (ipaddr.isValidCIDR(entry)) {
      const [network, bits] = ipaddr.parseCIDR(entry);
      return network.kind() === parsed.kind() && parsed.match(network, bits);
    }
    return ipaddr.isValid(entry)
      ? ipaddr.process(entry).toString() === parsed.toString()
      : entry.toLowerCase() === hostname;
  };
  const isPublic = parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
  return isPublic || allowed.some(isListed);
}
