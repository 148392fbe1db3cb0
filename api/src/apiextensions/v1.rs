// @generated from api/ledger by api/generator. Do not edit.

//! The types of `apiextensions.k8s.io/v1`.

use apimachinery::scheme::SchemeBuilder;
use apimachinery::{Bytes, GroupVersion, Map, Object, Reflect, Str, UnknownFields, meta};

/// Registers the kinds of `apiextensions.k8s.io/v1`.
pub fn register(builder: SchemeBuilder) -> SchemeBuilder {
    builder
        .kind::<ConversionReview>()
        .resource::<CustomResourceDefinition>()
        .meta_kinds(GroupVersion::from_static("apiextensions.k8s.io", "v1"))
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ConditionStatus {
        /// `"True"`
        TRUE = "True",
        /// `"False"`
        FALSE = "False",
        /// `"Unknown"`
        UNKNOWN = "Unknown",
    }
}

/// See [`ConversionRequest` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#conversionrequest-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ConversionRequest {
    /// `uid`, required.
    #[api(tag = 1)]
    pub uid: Str,
    /// `desiredAPIVersion`, required.
    #[api(tag = 2, rename = "desiredAPIVersion")]
    pub desired_api_version: Str,
    /// `objects`, required.
    #[api(tag = 3, nullable, list_type = "atomic")]
    pub objects: Vec<meta::RawExtension>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ConversionResponse` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#conversionresponse-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ConversionResponse {
    /// `uid`, required.
    #[api(tag = 1)]
    pub uid: Str,
    /// `convertedObjects`, required.
    #[api(tag = 2, nullable, list_type = "atomic")]
    pub converted_objects: Vec<meta::RawExtension>,
    /// `result`, required.
    #[api(tag = 3)]
    pub result: meta::Status,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ConversionReview` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#conversionreview-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apiextensions.k8s.io", version = "v1")]
#[api(generated, debug)]
pub struct ConversionReview {
    /// `request`.
    #[api(tag = 1, omit_empty)]
    pub request: Option<Box<ConversionRequest>>,
    /// `response`.
    #[api(tag = 2, omit_empty)]
    pub response: Option<Box<ConversionResponse>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ConversionStrategyType {
        /// `"None"`
        NONE = "None",
        /// `"Webhook"`
        WEBHOOK = "Webhook",
    }
}

/// See [`CustomResourceColumnDefinition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcecolumndefinition-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceColumnDefinition {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `type`, required.
    #[api(tag = 2)]
    pub r#type: Str,
    /// `format`.
    #[api(tag = 3, omit_empty)]
    pub format: Str,
    /// `description`.
    #[api(tag = 4, omit_empty)]
    pub description: Str,
    /// `priority`.
    #[api(tag = 5, omit_empty)]
    pub priority: i32,
    /// `jsonPath`, required.
    #[api(tag = 6)]
    pub json_path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceConversion` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourceconversion-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceConversion {
    /// `strategy`, required.
    #[api(tag = 1)]
    pub strategy: ConversionStrategyType,
    /// `webhook`.
    #[api(tag = 2, omit_empty)]
    pub webhook: Option<Box<WebhookConversion>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceDefinition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinition-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect, Object)]
#[object(group = "apiextensions.k8s.io", version = "v1", plural = "customresourcedefinitions", cluster, short_names = ["crd", "crds"], categories = ["api-extensions"])]
#[object(subresources = [
    ("status", "apiextensions.k8s.io", "v1", "CustomResourceDefinition", &["get", "patch", "update"]),
])]
#[object(conditions = CustomResourceDefinitionCondition)]
#[api(generated, debug)]
pub struct CustomResourceDefinition {
    /// `metadata`.
    #[api(tag = 1, omit_empty)]
    pub metadata: meta::ObjectMeta,
    /// `spec`, required.
    #[api(tag = 2)]
    pub spec: CustomResourceDefinitionSpec,
    /// `status`.
    #[api(tag = 3, omit_empty)]
    pub status: CustomResourceDefinitionStatus,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceDefinitionCondition` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitioncondition-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceDefinitionCondition {
    /// `type`, required.
    #[api(tag = 1)]
    pub r#type: CustomResourceDefinitionConditionType,
    /// `status`, required.
    #[api(tag = 2)]
    pub status: ConditionStatus,
    /// `lastTransitionTime`.
    #[api(tag = 3, omit_empty)]
    pub last_transition_time: meta::Time,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Str,
    /// `message`.
    #[api(tag = 5, omit_empty)]
    pub message: Str,
    /// `observedGeneration`.
    #[api(tag = 6, omit_empty)]
    pub observed_generation: i64,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct CustomResourceDefinitionConditionType {
        /// `"Established"`
        ESTABLISHED = "Established",
        /// `"NamesAccepted"`
        NAMES_ACCEPTED = "NamesAccepted",
        /// `"NonStructuralSchema"`
        NON_STRUCTURAL_SCHEMA = "NonStructuralSchema",
        /// `"Terminating"`
        TERMINATING = "Terminating",
        /// `"KubernetesAPIApprovalPolicyConformant"`
        KUBERNETES_API_APPROVAL_POLICY_CONFORMANT = "KubernetesAPIApprovalPolicyConformant",
        /// `"StorageMigrating"`
        STORAGE_MIGRATING = "StorageMigrating",
    }
}

/// A list of [`CustomResourceDefinition`].
pub type CustomResourceDefinitionList = meta::List<CustomResourceDefinition>;

/// See [`CustomResourceDefinitionNames` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionnames-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceDefinitionNames {
    /// `plural`, required.
    #[api(tag = 1)]
    pub plural: Str,
    /// `singular`.
    #[api(tag = 2, omit_empty)]
    pub singular: Str,
    /// `shortNames`.
    #[api(tag = 3, omit_empty, list_type = "atomic")]
    pub short_names: Vec<Str>,
    /// `kind`, required.
    #[api(tag = 4)]
    pub kind: Str,
    /// `listKind`.
    #[api(tag = 5, omit_empty)]
    pub list_kind: Str,
    /// `categories`.
    #[api(tag = 6, omit_empty, list_type = "atomic")]
    pub categories: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceDefinitionSpec` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionspec-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceDefinitionSpec {
    /// `group`, required.
    #[api(tag = 1)]
    pub group: Str,
    /// `names`, required.
    #[api(tag = 3)]
    pub names: CustomResourceDefinitionNames,
    /// `scope`, required.
    #[api(tag = 4)]
    pub scope: ResourceScope,
    /// `versions`, required.
    #[api(tag = 7, nullable, list_type = "atomic")]
    pub versions: Vec<CustomResourceDefinitionVersion>,
    /// `conversion`.
    #[api(tag = 9, omit_empty)]
    pub conversion: Option<Box<CustomResourceConversion>>,
    /// `preserveUnknownFields`.
    #[api(tag = 10, omit_empty)]
    pub preserve_unknown_fields: bool,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceDefinitionStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionstatus-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceDefinitionStatus {
    /// `conditions`, keyed by `type`.
    #[api(tag = 1, nullable, optional, list_type = "map", list_keys = ["type"])]
    pub conditions: Vec<CustomResourceDefinitionCondition>,
    /// `acceptedNames`.
    #[api(tag = 2, optional)]
    pub accepted_names: CustomResourceDefinitionNames,
    /// `storedVersions`.
    #[api(tag = 3, nullable, optional, list_type = "atomic")]
    pub stored_versions: Vec<Str>,
    /// `observedGeneration`.
    #[api(tag = 4, omit_empty)]
    pub observed_generation: i64,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceDefinitionVersion` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcedefinitionversion-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceDefinitionVersion {
    /// `name`, required.
    #[api(tag = 1)]
    pub name: Str,
    /// `served`, required.
    #[api(tag = 2)]
    pub served: bool,
    /// `storage`, required.
    #[api(tag = 3)]
    pub storage: bool,
    /// `deprecated`.
    #[api(tag = 7, omit_empty)]
    pub deprecated: bool,
    /// `deprecationWarning`.
    #[api(tag = 8, omit_empty)]
    pub deprecation_warning: Option<Str>,
    /// `schema`.
    #[api(tag = 4, omit_empty)]
    pub schema: Option<Box<CustomResourceValidation>>,
    /// `subresources`.
    #[api(tag = 5, omit_empty)]
    pub subresources: Option<Box<CustomResourceSubresources>>,
    /// `additionalPrinterColumns`.
    #[api(tag = 6, omit_empty, list_type = "atomic")]
    pub additional_printer_columns: Vec<CustomResourceColumnDefinition>,
    /// `selectableFields`.
    #[api(tag = 9, omit_empty, list_type = "atomic")]
    pub selectable_fields: Vec<SelectableField>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceSubresourceScale` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcesubresourcescale-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceSubresourceScale {
    /// `specReplicasPath`, required.
    #[api(tag = 1)]
    pub spec_replicas_path: Str,
    /// `statusReplicasPath`, required.
    #[api(tag = 2)]
    pub status_replicas_path: Str,
    /// `labelSelectorPath`.
    #[api(tag = 3, omit_empty)]
    pub label_selector_path: Option<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceSubresourceStatus` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcesubresourcestatus-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceSubresourceStatus {
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceSubresources` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcesubresources-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceSubresources {
    /// `status`.
    #[api(tag = 1, omit_empty)]
    pub status: Option<Box<CustomResourceSubresourceStatus>>,
    /// `scale`.
    #[api(tag = 2, omit_empty)]
    pub scale: Option<Box<CustomResourceSubresourceScale>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`CustomResourceValidation` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#customresourcevalidation-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct CustomResourceValidation {
    /// `openAPIV3Schema`.
    #[api(tag = 1, rename = "openAPIV3Schema", omit_empty)]
    pub open_api_v3_schema: Option<Box<JSONSchemaProps>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ExternalDocumentation` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#externaldocumentation-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ExternalDocumentation {
    /// `description`.
    #[api(tag = 1, omit_empty)]
    pub description: Str,
    /// `url`.
    #[api(tag = 2, omit_empty)]
    pub url: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct FieldValueErrorReason {
        /// `"FieldValueRequired"`
        FIELD_VALUE_REQUIRED = "FieldValueRequired",
        /// `"FieldValueDuplicate"`
        FIELD_VALUE_DUPLICATE = "FieldValueDuplicate",
        /// `"FieldValueInvalid"`
        FIELD_VALUE_INVALID = "FieldValueInvalid",
        /// `"FieldValueForbidden"`
        FIELD_VALUE_FORBIDDEN = "FieldValueForbidden",
    }
}

/// See [`JSONSchemaProps` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jsonschemaprops-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct JSONSchemaProps {
    /// `id`.
    #[api(tag = 1, omit_empty)]
    pub id: Str,
    /// `$schema`.
    #[api(tag = 2, rename = "$schema", omit_empty)]
    pub schema: Str,
    /// `$ref`.
    #[api(tag = 3, rename = "$ref", omit_empty)]
    pub r#ref: Option<Str>,
    /// `description`.
    #[api(tag = 4, omit_empty)]
    pub description: Str,
    /// `type`.
    #[api(tag = 5, omit_empty)]
    pub r#type: Str,
    /// `format`.
    #[api(tag = 6, omit_empty)]
    pub format: Str,
    /// `title`.
    #[api(tag = 7, omit_empty)]
    pub title: Str,
    /// `default`.
    #[api(tag = 8, omit_empty)]
    pub default: Option<meta::RawExtension>,
    /// `maximum`.
    #[api(tag = 9, omit_empty)]
    pub maximum: Option<f64>,
    /// `exclusiveMaximum`.
    #[api(tag = 10, omit_empty)]
    pub exclusive_maximum: bool,
    /// `minimum`.
    #[api(tag = 11, omit_empty)]
    pub minimum: Option<f64>,
    /// `exclusiveMinimum`.
    #[api(tag = 12, omit_empty)]
    pub exclusive_minimum: bool,
    /// `maxLength`.
    #[api(tag = 13, omit_empty)]
    pub max_length: Option<i64>,
    /// `minLength`.
    #[api(tag = 14, omit_empty)]
    pub min_length: Option<i64>,
    /// `pattern`.
    #[api(tag = 15, omit_empty)]
    pub pattern: Str,
    /// `maxItems`.
    #[api(tag = 16, omit_empty)]
    pub max_items: Option<i64>,
    /// `minItems`.
    #[api(tag = 17, omit_empty)]
    pub min_items: Option<i64>,
    /// `uniqueItems`.
    #[api(tag = 18, omit_empty)]
    pub unique_items: bool,
    /// `multipleOf`.
    #[api(tag = 19, omit_empty)]
    pub multiple_of: Option<f64>,
    /// `enum`.
    #[api(tag = 20, omit_empty, list_type = "atomic")]
    pub r#enum: Vec<meta::RawExtension>,
    /// `maxProperties`.
    #[api(tag = 21, omit_empty)]
    pub max_properties: Option<i64>,
    /// `minProperties`.
    #[api(tag = 22, omit_empty)]
    pub min_properties: Option<i64>,
    /// `required`.
    #[api(tag = 23, omit_empty, list_type = "atomic")]
    pub required: Vec<Str>,
    /// `items`.
    #[api(tag = 24, omit_empty)]
    pub items: Option<Box<JSONSchemaPropsOrArray>>,
    /// `allOf`.
    #[api(tag = 25, omit_empty, list_type = "atomic")]
    pub all_of: Vec<JSONSchemaProps>,
    /// `oneOf`.
    #[api(tag = 26, omit_empty, list_type = "atomic")]
    pub one_of: Vec<JSONSchemaProps>,
    /// `anyOf`.
    #[api(tag = 27, omit_empty, list_type = "atomic")]
    pub any_of: Vec<JSONSchemaProps>,
    /// `not`.
    #[api(tag = 28, omit_empty)]
    pub not: Option<Box<JSONSchemaProps>>,
    /// `properties`.
    #[api(tag = 29, omit_empty)]
    pub properties: Map<JSONSchemaProps>,
    /// `additionalProperties`.
    #[api(tag = 30, omit_empty)]
    pub additional_properties: Option<Box<JSONSchemaPropsOrBool>>,
    /// `patternProperties`.
    #[api(tag = 31, omit_empty)]
    pub pattern_properties: Map<JSONSchemaProps>,
    /// `dependencies`.
    #[api(tag = 32, omit_empty)]
    pub dependencies: Map<JSONSchemaPropsOrStringArray>,
    /// `additionalItems`.
    #[api(tag = 33, omit_empty)]
    pub additional_items: Option<Box<JSONSchemaPropsOrBool>>,
    /// `definitions`.
    #[api(tag = 34, omit_empty)]
    pub definitions: Map<JSONSchemaProps>,
    /// `externalDocs`.
    #[api(tag = 35, omit_empty)]
    pub external_docs: Option<Box<ExternalDocumentation>>,
    /// `example`.
    #[api(tag = 36, omit_empty)]
    pub example: Option<meta::RawExtension>,
    /// `nullable`.
    #[api(tag = 37, omit_empty)]
    pub nullable: bool,
    /// `x-kubernetes-preserve-unknown-fields`.
    #[api(tag = 38, rename = "x-kubernetes-preserve-unknown-fields", omit_empty)]
    pub x_kubernetes_preserve_unknown_fields: Option<bool>,
    /// `x-kubernetes-embedded-resource`.
    #[api(tag = 39, rename = "x-kubernetes-embedded-resource", omit_empty)]
    pub x_kubernetes_embedded_resource: bool,
    /// `x-kubernetes-int-or-string`.
    #[api(tag = 40, rename = "x-kubernetes-int-or-string", omit_empty)]
    pub x_kubernetes_int_or_string: bool,
    /// `x-kubernetes-list-map-keys`.
    #[api(tag = 41, rename = "x-kubernetes-list-map-keys", omit_empty, list_type = "atomic")]
    pub x_kubernetes_list_map_keys: Vec<Str>,
    /// `x-kubernetes-list-type`.
    #[api(tag = 42, rename = "x-kubernetes-list-type", omit_empty)]
    pub x_kubernetes_list_type: Option<Str>,
    /// `x-kubernetes-map-type`.
    #[api(tag = 43, rename = "x-kubernetes-map-type", omit_empty)]
    pub x_kubernetes_map_type: Option<Str>,
    /// `x-kubernetes-validations`, keyed by `rule`.
    #[api(tag = 44, rename = "x-kubernetes-validations", omit_empty, list_type = "map", patch_strategy = "merge", merge_key = "rule", list_keys = ["rule"])]
    pub x_kubernetes_validations: Vec<ValidationRule>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`JSONSchemaPropsOrArray` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jsonschemapropsorarray-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, union)]
pub struct JSONSchemaPropsOrArray {
    /// One of the forms that the value can take.
    #[api(tag = 1)]
    pub schema: Option<Box<JSONSchemaProps>>,
    /// One of the forms that the value can take.
    #[api(tag = 2, optional, list_type = "atomic")]
    pub json_schemas: Vec<JSONSchemaProps>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`JSONSchemaPropsOrBool` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jsonschemapropsorbool-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, union)]
pub struct JSONSchemaPropsOrBool {
    /// One of the forms that the value can take.
    #[api(tag = 1, optional)]
    pub allows: bool,
    /// One of the forms that the value can take.
    #[api(tag = 2)]
    pub schema: Option<Box<JSONSchemaProps>>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`JSONSchemaPropsOrStringArray` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#jsonschemapropsorstringarray-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug, union)]
pub struct JSONSchemaPropsOrStringArray {
    /// One of the forms that the value can take.
    #[api(tag = 1)]
    pub schema: Option<Box<JSONSchemaProps>>,
    /// One of the forms that the value can take.
    #[api(tag = 2, optional, list_type = "atomic")]
    pub property: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

apimachinery::string_enum! {
    /// A string with well-known values. Servers may send others.
    pub struct ResourceScope {
        /// `"Cluster"`
        CLUSTER = "Cluster",
        /// `"Namespaced"`
        NAMESPACED = "Namespaced",
    }
}

/// See [`SelectableField` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#selectablefield-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct SelectableField {
    /// `jsonPath`, required.
    #[api(tag = 1)]
    pub json_path: Str,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ServiceReference` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#servicereference-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ServiceReference {
    /// `namespace`, required.
    #[api(tag = 1)]
    pub namespace: Str,
    /// `name`, required.
    #[api(tag = 2)]
    pub name: Str,
    /// `path`.
    #[api(tag = 3, omit_empty)]
    pub path: Option<Str>,
    /// `port`.
    #[api(tag = 4, omit_empty)]
    pub port: Option<i32>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`ValidationRule` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#validationrule-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct ValidationRule {
    /// `rule`, required.
    #[api(tag = 1)]
    pub rule: Str,
    /// `message`.
    #[api(tag = 2, omit_empty)]
    pub message: Str,
    /// `messageExpression`.
    #[api(tag = 3, omit_empty)]
    pub message_expression: Str,
    /// `reason`.
    #[api(tag = 4, omit_empty)]
    pub reason: Option<FieldValueErrorReason>,
    /// `fieldPath`.
    #[api(tag = 5, omit_empty)]
    pub field_path: Str,
    /// `optionalOldSelf`.
    #[api(tag = 6, omit_empty)]
    pub optional_old_self: Option<bool>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`WebhookClientConfig` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#webhookclientconfig-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WebhookClientConfig {
    /// `url`.
    #[api(tag = 3, omit_empty)]
    pub url: Option<Str>,
    /// `service`.
    #[api(tag = 1, omit_empty)]
    pub service: Option<Box<ServiceReference>>,
    /// `caBundle`.
    #[api(tag = 2, omit_empty)]
    pub ca_bundle: Bytes,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}

/// See [`WebhookConversion` in the API reference](https://kubernetes.io/docs/reference/generated/kubernetes-api/v1.37/#webhookconversion-v1-apiextensions-k8s-io).
#[derive(Clone, Default, PartialEq, Reflect)]
#[api(generated, debug)]
pub struct WebhookConversion {
    /// `clientConfig`.
    #[api(tag = 2, omit_empty)]
    pub client_config: Option<Box<WebhookClientConfig>>,
    /// `conversionReviewVersions`, required.
    #[api(tag = 3, nullable, list_type = "atomic")]
    pub conversion_review_versions: Vec<Str>,
    #[doc(hidden)]
    #[api(unknown)]
    pub _unknown: UnknownFields,
}
