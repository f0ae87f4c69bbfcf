import { Headset } from "lucide-react";
import { type ComponentProps, type ReactNode, use } from "react";
import { Button } from "@/components/ui/button";
import { ChattingContext } from "./chatting";
import { useWording } from "./use-wording";

export function PersonButton(props: ComponentProps<typeof Button>): ReactNode {
  const { title } = useWording().handoff;
  if (use(ChattingContext)?.underAnswer) return null;
  return (
    <Button {...props}>
      <Headset />
      {title}
    </Button>
  );
}
