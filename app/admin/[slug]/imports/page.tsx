import { redirect } from "next/navigation";

export default async function ImportsPage({ params }: { params: Promise<{ slug: string }> }): Promise<never> {
  redirect(`/admin/${(await params).slug}/imports/customers`);
}
