"use client";

import { type ReactNode, useState } from "react";
import { ListField } from "@/components/admin/forms/list-field";
import { Choice } from "@/components/ui/field";

type NamedProps = { prefix: string; label: string; listLabel: string; audience: string[] };

function NamedAudience({ prefix, label, listLabel, audience }: NamedProps): ReactNode {
  const names = audience.filter((each) => each.startsWith(prefix)).map((each) => each.slice(prefix.length));
  const [chosen, setChosen] = useState(names.length > 0);
  return (
    <>
      <Choice label={label} checked={chosen} onChange={(event) => setChosen(event.target.checked)} />
      {chosen && (
        <ListField name="audience" prefix={prefix} label={listLabel} initial={names} required className="ml-6.5" />
      )}
    </>
  );
}

/** Checkboxes for the audiences of more than one person. `children` are inserted before "Staff". */
export function SharedAudiences({ audience = [], children }: { audience?: string[]; children?: ReactNode }): ReactNode {
  const fixed = (value: string, label: string, hint: string): ReactNode => (
    <Choice name="audience" value={value} label={label} hint={hint} defaultChecked={audience.includes(value)} />
  );
  return (
    <fieldset className="flex min-w-0 flex-col gap-2.5">
      <legend className="mb-2.5 font-medium">
        Audience <span className="font-normal text-muted text-xs">(tick at least one)</span>
      </legend>
      {fixed("public", "Public", "Anyone who opens the chat.")}
      {fixed("customers", "Customers", "Everyone whom your site has signed in.")}
      <NamedAudience prefix="group:" label="Groups" listLabel="Group names, one on each line" audience={audience} />
      {children}
      {fixed("staff", "Staff", "Your own team.")}
    </fieldset>
  );
}

export function ProductsField({ products }: { products?: string[] }): ReactNode {
  return (
    <ListField
      name="product"
      label="Products"
      hint="One on each line. Leave it empty for all products."
      initial={products}
    />
  );
}

type AudienceFieldsProps = {
  audience?: string[];
  products?: string[];
  /** Shown below the audience fields. */
  children?: ReactNode;
};

/**
 * Submits `audience` and `product` in the HTTP API's format. Nothing is ticked by default, so a new document is not
 * shared by accident.
 */
export function AudienceFields({ audience = [], products, children }: AudienceFieldsProps): ReactNode {
  return (
    <>
      <SharedAudiences audience={audience}>
        <NamedAudience
          prefix="customer:"
          label="Customers by id"
          listLabel="Customer ids, one on each line"
          audience={audience}
        />
      </SharedAudiences>
      {children}
      <ProductsField products={products} />
    </>
  );
}
