import { useEffect } from "react";

/** Has the browser ask before the page is closed, while work that the page drives is under way. */
export function useLeaveWarning(busy: boolean): void {
  useEffect(() => {
    if (!busy) return;
    const askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [busy]);
}
