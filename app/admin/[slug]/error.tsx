"use client";

export { FailureState as default } from "@/components/admin/failure-state";
