import ipaddr from "ipaddr.js";

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

/**
 * Whether the server may connect to an IP address on a member's say-so: any public one, and the hosts, addresses and
 * CIDR ranges that the operator has listed. Every special range counts as private, those that wrap IPv4 in IPv6 too.
 */
export function isAllowedAddress(hostname: string, address: string, allowed: string[]): boolean {
  const parsed = ipaddr.process(address);
  const isPublic = parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(GLOBAL_IPV6));
  const isNamed = allowed.some((entry) => !ipaddr.isValid(entry) && entry.toLowerCase() === hostname);
  return isPublic || isNamed || isListedAddress(parsed, allowed);
}

/** Whether a list of addresses and CIDR ranges holds this one. */
export function isListedAddress(address: ipaddr.IPv4 | ipaddr.IPv6, list: string[]): boolean {
  return list.some((entry) => {
    if (!ipaddr.isValidCIDR(entry))
      return ipaddr.isValid(entry) && ipaddr.process(entry).toString() === address.toString();
    const [network, bits] = ipaddr.parseCIDR(entry);
    return network.kind() === address.kind() && address.match(network, bits);
  });
}
