import type { NextConfig } from "next";

export default {
  agentRules: false,
  poweredByHeader: false,
  serverExternalPackages: ["@llamaindex/liteparse", "esbuild", "pg-boss", "postgres", "yauzl"],
  // `npm run typecheck` does this once, in place of on every user's first start.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    agentUpgrade: false,
    // A little above the 100 MB limit of a file, so that it is the product that refuses one and says why.
    serverActions: { bodySizeLimit: "110mb" },
  },
  // A page cannot take a POST, so a form that is posted to the chat's address goes to a route.
  rewrites: async () => ({
    beforeFiles: [
      {
        source: "/c/:slug",
        has: [
          { type: "header", key: "content-type", value: "(application/x-www-form-urlencoded|multipart/form-data).*" },
        ],
        destination: "/c/:slug/identify",
      },
    ],
  }),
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
