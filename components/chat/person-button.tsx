import { Headset } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useWording } from "./use-wording";

export function PersonButton(props: ComponentProps<typeof Button>): ReactNode {
  return (
    <Button {...props}>
      <Headset />
      {useWording().handoff.title}
    </Button>
  );
}
