import { strictClass } from "../core/strict.js";
import { deepClone, getProperty, mergeObject } from "../core/utils.js";
import { createDocuments, deleteDocuments, updateDocuments } from "./backend.js";
import { Collection } from "./collection.js";

function checkScope(scope) {
  if (["core", "world", game.system.id].includes(scope) || game.modules.get(scope)?.active) return;
  throw new Error(`Flag scope "${scope}" is not valid or not currently active`);
}

/** `_source` is what is stored. The fields on the document itself are a live copy that systems may add to. */
export class Document {
  constructor(data = {}, { parent = null } = {}) {
    const { blank, embedded } = standin.schemas[this.documentName];
    Object.defineProperty(this, "parent", { value: parent });
    for (const field of Object.values(embedded)) this[field] = new Collection();
    const known = Object.entries(data).filter(([key]) => key in blank);
    this._adopt(mergeObject(deepClone(blank), Object.fromEntries(known)));
  }

  static get implementation() {
    return CONFIG[this.documentName].documentClass;
  }
  static async create(data, options) {
    const made = await this.createDocuments([data].flat(), options);
    return Array.isArray(data) ? made : made[0];
  }
  static createDocuments(list, options) {
    return createDocuments(this.implementation, list, options);
  }
  static updateDocuments(list, options) {
    return updateDocuments(this.implementation, list, options);
  }
  static deleteDocuments(ids, options) {
    return deleteDocuments(this.implementation, ids, options);
  }

  get documentName() {
    return this.constructor.documentName;
  }
  get id() {
    return this._source._id;
  }
  get uuid() {
    return `${this.parent ? `${this.parent.uuid}.` : ""}${this.documentName}.${this.id}`;
  }
  get pack() {
    return null;
  }
  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }
  get hasPlayerOwner() {
    return game.users.players.some((user) => this.testUserPermission(user, "OWNER"));
  }
  get visible() {
    return this.testUserPermission(game.user, "LIMITED");
  }

  getUserLevel(user) {
    const { ownership } = this._source;
    return ownership ? (ownership[user.id] ?? ownership.default) : (this.parent?.getUserLevel(user) ?? 0);
  }
  testUserPermission(user, permission, { exact = false } = {}) {
    const wanted = typeof permission === "string" ? CONST.DOCUMENT_OWNERSHIP_LEVELS[permission] : permission;
    const level = user.isGM ? CONST.DOCUMENT_OWNERSHIP_LEVELS.OWNER : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }

  async update(changes, options) {
    const operation = { ...options, parent: this.parent };
    return (await this.constructor.updateDocuments([{ ...changes, _id: this.id }], operation))[0];
  }
  async delete(options) {
    return (await this.constructor.deleteDocuments([this.id], { ...options, parent: this.parent }))[0];
  }
  updateSource(changes) {
    this._adopt(mergeObject(this._source, changes));
  }
  toObject() {
    return deepClone(this._source);
  }
  toJSON() {
    return this.toObject();
  }

  getFlag(scope, key) {
    checkScope(scope);
    return getProperty(this.flags, `${scope}.${key}`);
  }
  async setFlag(scope, key, value) {
    checkScope(scope);
    return this.update({ flags: { [scope]: { [key]: value } } });
  }
  async unsetFlag(scope, key) {
    checkScope(scope);
    const path = `flags.${scope}.${key}`.replace(/[^.]+$/, "-=$&");
    return this.update({ [path]: null }, { unsetFlag: true });
  }

  getEmbeddedDocument(kind, id) {
    return this[standin.schemas[this.documentName].embedded[kind]].get(id);
  }
  createEmbeddedDocuments(kind, list, options) {
    return CONFIG[kind].documentClass.createDocuments(list, { ...options, parent: this });
  }
  updateEmbeddedDocuments(kind, list, options) {
    return CONFIG[kind].documentClass.updateDocuments(list, { ...options, parent: this });
  }
  deleteEmbeddedDocuments(kind, ids, options) {
    return CONFIG[kind].documentClass.deleteDocuments(ids, { ...options, parent: this });
  }

  prepareData() {}
  reset() {
    this._adopt(this._source);
  }

  static _preOperation() {}
  _preCreate() {}
  _preUpdate() {}
  _onWritten() {}
  _onChildrenWritten() {}

  _adopt(source) {
    const { embedded } = standin.schemas[this.documentName];
    this._source = source;
    for (const [key, value] of Object.entries(source)) {
      // A getter, such as a message's `author`, stands in place of the stored id.
      if (!Object.values(embedded).includes(key) && !(key in this.constructor.prototype)) {
        this[key] = deepClone(value);
      }
    }
    for (const [kind, field] of Object.entries(embedded)) this.#adoptChildren(kind, this[field], source[field]);
    this.prepareData();
  }

  #adoptChildren(kind, collection, sources) {
    const known = new Map(collection.entries());
    collection.clear();
    for (const source of sources) {
      known.get(source._id)?._adopt(source);
      collection.set(source._id, known.get(source._id) ?? new CONFIG[kind].documentClass(source, { parent: this }));
    }
  }
}

strictClass(Document);
