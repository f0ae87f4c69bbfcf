export { FormSkeleton as default } from "@/components/admin/quality/skeletons";
