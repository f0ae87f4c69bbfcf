import { useSyncExternalStore } from "react";

const neverChanges = () => (): void => {};

/** False until the page's scripts have taken over, before which a control that needs them would do nothing. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
