import { redirect } from "next/navigation";
import { SAMPLE_SLUG } from "@/lib/access/register-workspace";
import { hasChat } from "./admin/has-chat";
import { currentUserId } from "./auth";

export default async function Home(): Promise<never> {
  const isNewcomer = !(await currentUserId()) && (await hasChat(SAMPLE_SLUG));
  redirect(isNewcomer ? `/c/${SAMPLE_SLUG}` : "/admin");
}
