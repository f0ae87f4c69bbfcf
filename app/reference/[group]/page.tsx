import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { type Group, readReference } from "@/app/reference/read-reference";
import { ReferenceShell } from "@/app/reference/reference-shell";
import { RouteEntry } from "@/app/reference/route-entry";

type Props = { params: Promise<{ group: string }> };

async function findGroup({ params }: Props): Promise<Group> {
  const { group } = await params;
  return (await readReference()).groups.find(({ slug }) => slug === group) ?? notFound();
}

export async function generateMetadata(props: Props): Promise<Metadata> {
  return { title: `${(await findGroup(props)).name} · API reference` };
}

export default async function GroupPage(props: Props): Promise<ReactNode> {
  const { name, entries } = await findGroup(props);
  const { base } = await readReference();
  return (
    <ReferenceShell title={name} description="In the commands, $KEY is your API key and $ID an id from the path.">
      {entries.map((entry) => (
        <RouteEntry key={entry.operation.operationId} {...entry} base={base} />
      ))}
    </ReferenceShell>
  );
}
