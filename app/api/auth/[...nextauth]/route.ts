import { handlers } from "@/app/auth";
import { asBrowserSent } from "@/app/sign-in/as-browser-sent";

export const GET = (request: Request): Promise<Response> => handlers.GET(asBrowserSent(request));
export const POST = (request: Request): Promise<Response> => handlers.POST(asBrowserSent(request));
