import { AuthError } from "next-auth";
import { signIn } from "@/app/auth";
import { AppError } from "@/lib/base/errors";

export async function startSession(form: FormData): Promise<void> {
  try {
    await signIn("credentials", { email: form.get("email"), password: form.get("password"), redirect: false });
  } catch (cause) {
    if (!(cause instanceof AuthError && cause.type === "CredentialsSignin")) throw cause;
    throw new AppError("unauthorized", "The email or the password is wrong.", { cause });
  }
}
