import { ThumbsDown, ThumbsUp } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";

export function ThumbBadge({ rating }: { rating: "up" | "down" }): ReactNode {
  return rating === "up" ? (
    <Badge tone="success" icon={ThumbsUp}>
      Helpful
    </Badge>
  ) : (
    <Badge tone="danger" icon={ThumbsDown}>
      Not helpful
    </Badge>
  );
}
