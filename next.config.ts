import type { NextConfig } from "next";

export default {
  agentRules: false,
  poweredByHeader: false,
  serverExternalPackages: ["@llamaindex/liteparse", "pg-boss", "postgres", "yauzl"],
  // `npm run typecheck` does this once, in place of on every user's first start.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    agentUpgrade: false,
    // A little above the 100 MB limit of a file, so that it is the product that refuses one and says why.
    serverActions: { bodySizeLimit: "110mb" },
  },
  headers: async () => [
    {
      source: "/:path*",
      headers: [
        { key: "x-content-type-options", value: "nosniff" },
        { key: "referrer-policy", value: "same-origin" },
      ],
    },
    {
      source: "/(admin|setup|sign-in)/:path*",
      headers: [{ key: "content-security-policy", value: "frame-ancestors 'none'" }],
    },
  ],
} satisfies NextConfig;
