export { QualitySkeleton as default } from "@/components/admin/quality/skeletons";
