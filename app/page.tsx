import { redirect } from "next/navigation";
import { hasChat } from "@/lib/access/has-chat";
import { SAMPLE_SLUG } from "@/lib/access/register-workspace";
import { currentUserId } from "./auth";

export default async function Home(): Promise<never> {
  const isNewcomer = !(await currentUserId()) && (await hasChat(SAMPLE_SLUG));
  redirect(isNewcomer ? `/c/${SAMPLE_SLUG}` : "/admin");
}
